#pragma once

#include "language.hpp"

#include <orrery/scene/diagnostic.hpp>
#include <orrery/script/script.hpp>

#include <filesystem>

namespace orrery {
class AssetPaths;
struct AssetRoot;
} // namespace orrery

namespace orrery::scripting {

Diagnostic diagnostic(const Fault& fault);

/// A game's script files, each read and compiled once, and the interpreters that they need.
class Library {
public:
    struct File;
    /// A file as the script of entities, in one language.
    struct Entry {
        File* file = nullptr;
        ScriptLanguage kind = ScriptLanguage::Lua;
        Language* language = nullptr;
        /// Null if it has never compiled.
        std::shared_ptr<Program> program;
        std::optional<Fault> fault;
    };

    Library(App& app, Host& host);
    ~Library();

    /// Null if there is no such file, which is a warning the first time. An entry never moves.
    Entry* find(const std::string& path, std::optional<ScriptLanguage> language);
    /// Destroys the interpreters, with all that scripts have left in them. Nobody may hold an entry or a program.
    void start_afresh();
    /// Whether a file is there that has never been read.
    bool has_come(const std::string& path) const;
    /// See Host::import.
    std::expected<const Source*, std::string> import(std::string_view path, std::string_view from,
                                                     std::string_view ending);
    /// Reads the files that have changed, and gives the entries that have a new program. Logs those that have none.
    std::vector<const Entry*> refresh();
    void forget_imports();
    /// See check_script.
    std::vector<Fault> check(const std::filesystem::path& path, const AssetRoot& root);

private:
    File* open(const std::string& name);
    Language& interpreter(ScriptLanguage language);
    /// False if it is left with the program that it had.
    bool compile(Entry& entry);
    /// Compiles a file as it is on the disk, only to see what is wrong with it or else what it imports.
    std::expected<std::vector<Imported>, Fault> try_compiling(const std::filesystem::path& path);

    struct Interpreter {
        std::unique_ptr<Language> language;
        std::size_t bound = 0;
    };

    Host& host_;
    const ScriptApi& api_;
    AssetPaths& paths_;
    std::array<Interpreter, 2> interpreters_;
    std::map<std::filesystem::path, std::unique_ptr<File>> files_;
    /// Good for one revision of the paths.
    std::map<std::string, File*, std::less<>> by_name_;
    std::size_t revision_ = 0;
    std::deque<Entry> entries_;
};

} // namespace orrery::scripting
