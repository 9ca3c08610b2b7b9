#include "library.hpp"

#include <orrery/app/classic_locale.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/text_file.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>
#include <format>

namespace orrery::scripting {

namespace fs = std::filesystem;

struct Library::File {
    fs::path path;
    Source source;
    /// Why it has no text.
    std::optional<Fault> problem;
    std::pair<fs::file_time_type, std::uintmax_t> stamp;
    bool imported = false;
    std::array<Entry*, 2> entries{};
};

namespace {

constexpr std::uintmax_t max_source_size = 32 << 20;

std::pair<fs::file_time_type, std::uintmax_t> stamp_of(const fs::path& path, std::error_code& error) {
    return {fs::last_write_time(path, error), fs::file_size(path, error)};
}

/// Both languages read any line end as LF, in texts too, but not all of their parts count lines so.
std::string with_line_feeds(std::string text) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
    text.resize(kept);
    return text;
}

void read(Library::File& file) {
    std::error_code error;
    file.stamp = stamp_of(file.path, error);
    file.source.text.clear();
    file.problem.reset();
    if (!error && file.stamp.second > max_source_size) {
        file.problem = Fault{file.source.name, 0, "a script may have 32 MiB at most"};
        return;
    }
    auto decoded = read_file(file.path).and_then([](std::string bytes) { return decode_text(std::move(bytes), {}); });
    if (decoded)
        file.source.text = with_line_feeds(std::move(decoded->text));
    else
        file.problem = Fault{file.source.name, decoded.error().line, decoded.error().message};
}

/// Neither language says which character it did not expect.
Fault with_impostor(Fault fault, const Source& source) {
    if (fault.file != source.name || fault.line == 0) return fault;
    std::size_t start = 0;
    for (std::uint32_t line = 1; line < fault.line; ++line)
        start = std::min(source.text.find('\n', start), source.text.size()) + 1;
    fault.message += impostor_on_line(source.text, start);
    return fault;
}

std::string normal(std::string_view path) {
    return fs::path(portable_path(path)).lexically_normal().generic_string();
}

std::optional<ScriptLanguage> language_of(const fs::path& path) {
    std::string ending = path.extension().string();
    for (char& letter : ending)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (ending == ".lua") return ScriptLanguage::Lua;
    if (ending == ".js" || ending == ".mjs") return ScriptLanguage::JavaScript;
    return {};
}

bool leaves_project(const fs::path& path) {
    return path.is_absolute() || (!path.empty() && *path.begin() == "..");
}

} // namespace

Diagnostic diagnostic(const Fault& fault) {
    return {.file = fault.file, .line = fault.line, .column = 1, .message = fault.message};
}

Library::Library(App& app, Host& host) : host_(host), api_(ScriptApi::of(app)), paths_(AssetPaths::of(app)) {}
Library::~Library() = default;

Library::File* Library::open(const std::string& name) {
    if (const std::size_t revision = paths_.revision(); std::exchange(revision_, revision) != revision)
        by_name_.clear();
    if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
    const fs::path found = paths_.find(name);
    if (found.empty()) return nullptr;

    std::error_code error;
    const fs::path real = fs::canonical(found, error);
    std::unique_ptr<File>& file = files_[error ? found : real];
    if (!file) {
        file = std::make_unique<File>(found, Source{normal(name), {}});
        read(*file);
    }
    return by_name_[name] = file.get();
}

Language& Library::interpreter(ScriptLanguage language) {
    auto& [made, bound] = interpreters_[std::to_underlying(language)];
    if (!made) made = language == ScriptLanguage::Lua ? make_lua(host_) : make_javascript(host_);
    for (; bound < api_.commands().size(); ++bound) made->bind(api_.commands()[bound]);
    return *made;
}

bool Library::compile(Entry& entry) {
    const File& file = *entry.file;
    if (file.problem) {
        entry.fault = file.problem;
        return false;
    }
    const ClassicLocale classic;
    entry.language = &interpreter(entry.kind);
    std::expected<std::unique_ptr<Program>, Fault> program = entry.language->compile(file.source);
    if (!program) {
        entry.fault = with_impostor(std::move(program.error()), file.source);
        return false;
    }
    entry.program = *std::move(program);
    entry.fault.reset();
    return true;
}

Library::Entry* Library::find(const std::string& path, std::optional<ScriptLanguage> language) {
    if (path.empty()) return nullptr;
    File* const file = open(path);
    if (!file) {
        paths_.warn_of_missing(Script::kind, path);
        return nullptr;
    }
    if (!language) language = language_of(path);
    if (!language) throw Error("its ending is neither .lua nor .js, so the script needs a \"language\"");
    // A snapshot keeps an enum's number even if it has no name.
    if (std::to_underlying(*language) >= file->entries.size())
        throw Error("its \"language\" is neither Lua nor JavaScript");

    Entry*& entry = file->entries[std::to_underlying(*language)];
    if (!entry) {
        entry = &entries_.emplace_back(file, *language);
        compile(*entry);
    }
    return entry;
}

void Library::start_afresh() {
    for (const auto& [path, file] : files_) {
        file->entries = {};
        file->imported = false;
    }
    entries_.clear();
    interpreters_ = {};
}

bool Library::has_come(const std::string& path) const {
    return !by_name_.contains(path) && !paths_.find(path).empty();
}

std::expected<const Source*, std::string> Library::import(std::string_view path, std::string_view from,
                                                          std::string_view ending) {
    const fs::path wanted = normal(path) + std::string(path.ends_with(ending) ? "" : ending);
    const fs::path beside = (fs::path(from).parent_path() / wanted).lexically_normal();
    // A scene may name a script outside its folder, and that one may import its neighbours.
    if (leaves_project(wanted) && leaves_project(beside))
        return std::unexpected(std::format("cannot import {}: it is outside the project", reflect::quote(path)));

    File* file = open(beside.generic_string());
    if (!file && !leaves_project(wanted)) file = open(wanted.generic_string());
    if (!file)
        return std::unexpected(std::format("there is no script {} beside this one or in the project's folder{}",
                                           reflect::quote(wanted.generic_string()),
                                           near_miss(paths_.find(from).parent_path(), wanted.generic_string())));
    file->imported = true;
    if (file->problem) return std::unexpected(file->source.name + ": " + file->problem->message);
    return &file->source;
}

std::vector<const Library::Entry*> Library::refresh() {
    std::vector<const File*> changed;
    for (const auto& [path, file] : files_) {
        // An editor that saves by renaming leaves no file for a moment.
        std::error_code error;
        if (stamp_of(file->path, error) == file->stamp || error) continue;
        const Source before = file->source;
        read(*file);
        if (file->source.text != before.text) changed.push_back(file.get());
    }

    // Any script may hold on to what an imported one gave, so all start again, unless that would break them.
    bool all = false;
    for (const File* file : changed) {
        if (!file->imported) continue;
        const auto tried = try_compiling(file->path);
        all |= tried.has_value();
        if (!tried)
            diagnostic({file->source.name, tried.error().line, tried.error().message + "; the old script goes on"})
                .log();
    }
    if (all) forget_imports();

    std::vector<const Entry*> renewed;
    for (Entry& entry : entries_) {
        const bool is_changed = std::ranges::contains(changed, entry.file);
        if (!all && !is_changed) continue;
        if (compile(entry)) {
            renewed.push_back(&entry);
            continue;
        }
        Fault fault = *std::exchange(entry.fault, std::nullopt);
        if (entry.program) fault.message += "; the old script goes on";
        if (is_changed && !entry.file->imported) diagnostic(fault).log();
    }
    return renewed;
}

void Library::forget_imports() {
    for (const Interpreter& each : interpreters_)
        if (each.language) each.language->forget_imports();
}

std::expected<std::vector<Imported>, Fault> Library::try_compiling(const fs::path& path) {
    const std::optional<ScriptLanguage> language = language_of(path);
    if (!language) return {};
    File file{path, {path.string(), {}}};
    read(file);
    Entry entry{&file, *language};
    compile(entry);
    if (entry.fault) return std::unexpected(*entry.fault);
    return entry.program->imports();
}

std::vector<Fault> Library::check(const fs::path& path, const AssetRoot& root) {
    paths_.add_root(root);
    std::vector<Fault> faults;
    std::vector<std::string> names{
        fs::absolute(path).lexically_normal().lexically_proximate(fs::absolute(root.folder / ".").lexically_normal())};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const fs::path file = i == 0 ? path : root.find(names[i]);
        const auto imports = try_compiling(file);
        if (!imports) faults.push_back(imports.error());
        for (const Imported& each : imports.value_or(std::vector<Imported>())) {
            const auto source = import(each.path, names[i], each.ending);
            if (!source)
                faults.push_back({file.string(), each.line, source.error()});
            else if (!std::ranges::contains(names, (*source)->name))
                names.push_back((*source)->name);
        }
    }
    return faults;
}

} // namespace orrery::scripting
