#include "content.hpp"
#include "savable.hpp"

#include <orrery/app/log.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/user_folder.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/player_data.hpp>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using reflect::Value;

constexpr std::string_view file_name = "data.json";

/// One harmless part of a path. Where `name` is not that as it stands, a hash of `identity` keeps games apart.
std::string folder_for(std::string_view name, std::string_view identity) {
    std::string plain(name.substr(0, 64));
    for (char& c : plain)
        if (!(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z') && !(c >= '0' && c <= '9') && c != ' ' && c != '-')
            c = '_';
    if (!plain.empty() && plain == identity) return plain;
    reflect::Hasher hasher;
    hasher.add_text(identity);
    return std::format("{}-{:016x}", plain, hasher.value());
}

/// A project's name goes with it wherever it is installed. A game without one is known by its place.
std::string game_folder(const World& world) {
    if (const auto* const project = world.try_resource<Project>(); project && !project->name.empty())
        return folder_for(project->name, project->name);
    const auto* const content = world.try_resource<scene::Content>();
    std::error_code ignored;
    const fs::path place = fs::canonical((content ? content->prefabs.root().folder : fs::path()) / ".", ignored);
    return folder_for(place.filename().string(), place.string());
}

std::string too_large() {
    return "the saved data would pass the limit of " + std::to_string(max_player_data_size) + " bytes";
}

std::expected<Value, Diagnostic> read_store(const fs::path& file) {
    const auto refuse = [&](std::string message) {
        return std::unexpected(Diagnostic{.file = file.string(), .message = std::move(message)});
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error == std::errc::no_such_file_or_directory) return Value::object();
    if (error) return refuse("cannot read it: " + error.message());
    if (size > max_player_data_size)
        return refuse("it is past the limit of " + std::to_string(max_player_data_size) + " bytes");
    const auto document = JsonDocument::open(file);
    if (!document) return std::unexpected(document.error());
    Diagnostics problems;
    Value values = document->read(problems);
    if (!problems.empty()) return std::unexpected(problems.front());
    if (!values.is_object()) return refuse("expected an object, found " + reflect::summary(values));
    return values;
}

/// Sets or deletes one name, and gives the text for the file.
std::string put_value(Value& values, std::string_view name, Value value) {
    if (value.is_null())
        std::erase_if(values.members(), [&](const reflect::Member& member) { return member.key == name; });
    else
        values.set(name, std::move(value));
    std::string text = to_json(values, 1) + '\n';
    if (text.size() > max_player_data_size) throw Error(too_large());
    return text;
}

} // namespace

PlayerData& PlayerData::of(App& app) {
    if (PlayerData* const present = app.world().try_resource<PlayerData>()) return *present;
    app.world().name_resource<PlayerData>("player_data");
    return app.world().emplace_resource<PlayerData>(app.world());
}

fs::path PlayerData::file() const {
    return file_.empty() ? in_user_folder(UserFolder::Data, fs::path(game_folder(*world_)) / file_name) : file_;
}

void PlayerData::set_folder(const fs::path& folder) {
    *this = PlayerData(*world_);
    std::error_code ignored;
    file_ = fs::absolute(folder / file_name, ignored);
}

const Value& PlayerData::values() {
    if (shown_) return *shown_;
    if (!was_read_) read();
    return values_;
}

const Value& PlayerData::load(std::string_view name) {
    return values()[name];
}

bool PlayerData::save(std::string_view name, Value value) {
    std::vector<reflect::Problem> problems;
    scene::check_json(Value::Members{{std::string(name), value}}, 0, problems);
    if (!problems.empty()) throw Error(reflect::quote(name) + " cannot be saved: " + problems.front().message);
    if (!shown_) return store(name, std::move(value));

    Value shown = *shown_;
    put_value(shown, name, value);
    const bool stored = world_->resource<const RunControl>().replaying ? !failed_ : store(name, std::move(value));
    shown_ = std::move(shown);
    return stored;
}

bool PlayerData::store(std::string_view name, Value value) {
    read(); // another run of the game may have saved since
    if (values_[name] == value) return !failed_;

    Value values = values_;
    const std::string text = put_value(values, name, std::move(value));
    values_ = std::move(values);
    return write(text);
}

void PlayerData::read() {
    was_read_ = true;
    file_ = file();
    if (failed_ || file_.empty()) return;
    if (auto values = read_store(file_))
        values_ = std::move(*values);
    else
        fail(values.error().placed_message() + "; it is left as it is, so mend or delete it");
}

bool PlayerData::write(std::string_view text) {
    if (failed_) return false;
    std::error_code error;
    if (file_.empty())
        fail("there is no data folder, as neither XDG_DATA_HOME nor HOME is set");
    else if (fs::create_directories(file_.parent_path(), error); error)
        fail("cannot make " + file_.parent_path().string() + ": " + error.message());
    else if (const auto written = write_file(file_, text); !written)
        fail(written.error().placed_message());
    return !failed_;
}

void PlayerData::fail(std::string_view problem) {
    failed_ = true;
    log::error("the player's data: {}. Nothing more is saved in this run", problem);
}

} // namespace orrery
