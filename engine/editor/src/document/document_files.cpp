// Finding, reading and saving a document's files.
#include "document/document.hpp"
#include "document/scene_json.hpp"
#include "document/source_file.hpp"
#include "document/undo_stack.hpp"

#include <orrery/scene/file_names.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/packages.hpp>

#include <utility>

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view blank_scene = "{\n  \"version\": 2,\n  \"entities\": []\n}\n";
constexpr std::string_view blank_prefab =
    "{\n  \"name\": \"Root\",\n  \"components\": {\n    \"transform\": {}\n  }\n}\n";
constexpr std::string_view blank_project = "{}\n";

bool is_prefab_file(const fs::path& file) {
    return file.extension() == ".prefab";
}

std::unexpected<Diagnostic> refusal(const fs::path& file, std::string message) {
    return std::unexpected(Diagnostic{.file = file.string(), .message = std::move(message)});
}

std::expected<Contents, Diagnostic> parse_scene(const std::string& bytes, const fs::path& file) {
    auto json = read_json(bytes, file.string());
    if (!json) return std::unexpected(json.error());
    auto contents = contents_of(*std::move(json), is_prefab_file(file));
    if (!contents) return refusal(file, contents.error());
    return *std::move(contents);
}

std::expected<Value, Diagnostic> parse_project(const std::string& bytes, const fs::path& file) {
    auto json = read_json(bytes, file.string());
    if (json && !json->is_object()) return refusal(file, R"(expected a project: an object with "default_scene")");
    return json;
}

/// The nearest project to a file that need not exist, and nor need its folder.
fs::path project_above(const fs::path& file) {
    std::error_code ignored;
    fs::path folder = file.parent_path();
    while (folder.has_relative_path() && !fs::exists(folder, ignored)) folder = folder.parent_path();
    return find_project(folder);
}

fs::path full_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path full = fs::absolute(path, ignored).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

/// Reads the bytes back first: a file that would not open again must not replace one that does.
std::expected<void, Diagnostic> write_checked(const fs::path& file, const std::string& bytes) {
    if (const auto again = read_json(bytes, file.string()); !again)
        return refusal(file, "not saved, as it would not open again: " + again.error().message);
    if (const auto present = read_file(file); present && *present == bytes) return {};
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    return write_file(file, bytes);
}

} // namespace

std::string Draft::scene_bytes() const {
    return scene->bytes_for(file_json(contents));
}

std::string Draft::project_bytes() const {
    return contents.project.is_null() ? "" : project->bytes_for(contents.project);
}

Document::Stamp Document::Stamp::of(const fs::path& file) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(file, error);
    return error ? Stamp() : Stamp{time, fs::file_size(file, error), true};
}

void Document::locate(const fs::path& given) {
    if (given.empty()) return;
    std::error_code ignored;
    const fs::path path = full_path(given);
    const bool is_folder = fs::exists(path, ignored) ? fs::is_directory(path, ignored) : !path.has_extension();
    if (!is_folder && !is_project_file(path)) {
        file_ = path;
        project_file_ = project_above(path);
        return;
    }
    project_file_ = is_folder ? project_of(path) : path;
    if (project_file_.empty()) project_file_ = path / "project.json";
    Diagnostics reported_later;
    const Project project = orrery::read_project(project_file_, reported_later);
    file_ = project.resolve(project.default_scene.empty() ? Project().default_scene : project.default_scene);
}

AssetRoot Document::root() const {
    if (!contents_.project.is_null() || !project_unreadable_.empty())
        return {project_file_.empty() ? "." : project_file_.parent_path(), true};
    return {file_.empty() ? "." : file_.parent_path()};
}

void Document::read_project() {
    project_stamp_ = Stamp::of(project_file_);
    project_unreadable_.clear();
    project_source_ = std::make_shared<SourceFile>(std::string(blank_project));
    contents_.project = saved_project_ = {};
    if (project_file_.empty()) return;
    if (!project_stamp_.exists) {
        const fs::path folder = project_file_.parent_path();
        contents_.project = Value::Members{{"name", folder.filename().string()},
                                           {"default_scene", file_.lexically_proximate(folder).string()}};
        return;
    }
    const auto bytes = read_file(project_file_);
    const auto json = bytes.and_then([&](const std::string& read) { return parse_project(read, project_file_); });
    if (!json) return project_unreadable_.push_back(json.error());
    project_source_ = std::make_shared<SourceFile>(*bytes);
    contents_.project = saved_project_ = *json;
}

void Document::read_scene() {
    stamp_ = Stamp::of(file_);
    unreadable_.clear();
    auto bytes = stamp_.exists ? read_file(file_) : std::string(is_prefab_file(file_) ? blank_prefab : blank_scene);
    auto read = bytes.and_then([&](const std::string& text) { return parse_scene(text, file_); });
    if (!read) {
        unreadable_.push_back(read.error());
        bytes = std::string(blank_scene);
        read = parse_scene(*bytes, {});
    }
    source_ = std::make_shared<SourceFile>(*std::move(bytes));
    contents_ = *std::move(read);
}

void Document::reload() {
    read_scene();
    read_project();
    restart();
}

std::expected<void, Diagnostic> Document::adopt(std::string scene_bytes, std::string project_bytes,
                                                fs::file_time_type drafted) {
    auto scene = parse_scene(scene_bytes, file_);
    if (!scene) return std::unexpected(scene.error());
    auto project = project_bytes.empty() ? contents_.project : parse_project(project_bytes, project_file_);
    if (!project) return std::unexpected(project.error());

    contents_ = *std::move(scene);
    contents_.project = *std::move(project);
    source_ = std::make_shared<SourceFile>(std::move(scene_bytes));
    unreadable_.clear();
    if (!project_bytes.empty()) {
        project_source_ = std::make_shared<SourceFile>(std::move(project_bytes));
        project_unreadable_.clear();
        if (project_file_.empty() && !file_.empty()) project_file_ = file_.parent_path() / "project.json";
    }
    for (Stamp* const stamp : {&stamp_, &project_stamp_})
        if (stamp->exists && stamp->time > drafted) *stamp = {};
    restart();
    history_->mark_never_saved();
    return {};
}

Draft Document::draft() const {
    return {contents_, source_, project_source_};
}

bool Document::changed_on_disk() const {
    // A file that is gone has nothing to lose, and nothing to read.
    const auto differs = [](const Stamp& now, const Stamp& known) { return now.exists && now != known; };
    return differs(Stamp::of(file_), stamp_) || differs(Stamp::of(project_file_), project_stamp_);
}

bool Document::catch_up() {
    if (const Stamp now = Stamp::of(file_); now.exists && now != stamp_ && !modified() && unreadable_.empty())
        if (const auto bytes = read_file(file_); bytes && *bytes == draft().scene_bytes()) stamp_ = now;

    const Stamp now = Stamp::of(project_file_);
    if (!now.exists || now == project_stamp_ || contents_.project != saved_project_ || history_->has_project_edits())
        return false;
    read_project();
    changes_.everything = true;
    touch(false);
    return true;
}

std::expected<void, Diagnostic> Document::save(Overwrite overwrite) {
    if (file_.empty()) return refusal("the new scene", "it has no file yet; use Save As");
    end_all();
    const Draft now = draft();
    const bool saves_project =
        !contents_.project.is_null() && (contents_.project != saved_project_ || !Stamp::of(project_file_).exists);
    const auto is_newer = [&](const fs::path& file, const Stamp& known) {
        return overwrite == Overwrite::No && Stamp::of(file).exists && Stamp::of(file) != known;
    };
    constexpr const char* newer = "not saved, as another program has changed it since it was read";
    if (saves_project && is_newer(project_file_, project_stamp_)) return refusal(project_file_, newer);
    if (unreadable_.empty() && is_newer(file_, stamp_)) return refusal(file_, newer);

    if (saves_project) {
        if (auto written = write_checked(project_file_, now.project_bytes()); !written) return written;
        saved_project_ = contents_.project;
        project_stamp_ = Stamp::of(project_file_);
    }
    if (unreadable_.empty()) {
        if (auto written = write_checked(file_, now.scene_bytes()); !written) return written;
        stamp_ = Stamp::of(file_);
    }
    history_->mark_saved();
    ++revision_;
    return {};
}

std::expected<void, Diagnostic> Document::save_as(const fs::path& given) {
    const fs::path file = full_path(given), its_project = project_above(file);
    if (!unreadable_.empty()) return refusal(file, "not saved, as the scene that is open could not be read");
    if (is_prefab_file(file) != contents_.is_prefab)
        return refusal(file, contents_.is_prefab ? "a prefab's name must end in .prefab"
                                                 : "a scene cannot be saved as a prefab; end its name in .scene");

    const fs::path old_file = std::exchange(file_, file), old_project = project_file_;
    const Stamp old_stamp = std::exchange(stamp_, Stamp::of(file));
    if (project_file_.empty() && !contents_.project.is_null()) project_file_ = file.parent_path() / "project.json";
    const Stamp old_project_stamp = project_stamp_;
    auto saved = save();
    if (!saved && its_project.empty() && saved.error().file == project_file_.string()) {
        project_file_ = file.parent_path() / "project.json";
        project_stamp_ = {};
        saved = save();
    }
    if (!saved) {
        if (project_file_ != old_project) project_stamp_ = old_project_stamp;
        file_ = old_file;
        project_file_ = old_project;
        stamp_ = old_stamp;
        return saved;
    }
    // Paths start elsewhere now.
    changes_.everything = true;
    if (project_above(file) == project_file_) return {};
    // The history holds edits of a project that the scene has left.
    project_file_ = its_project;
    read_project();
    restart();
    return {};
}

} // namespace orrery::editor
