// What a script language implements, and what it is given. All of it is used from one thread at a time.
//
// Values cross as ScriptValues. An entity is the whole number of its bits, and none is nil or null. JavaScript has it
// as a number up to 2^53 and as a BigInt above, so that one entity always has one form. A list or an object crosses as
// a reflect::Value whose keys are in an order that no address or hash decides; an empty Lua table is an object.
#pragma once

#include <orrery/app/script_api.hpp>
#include <orrery/script/limits.hpp>

#include <algorithm>
#include <expected>

namespace orrery::scripting {

/// The most arguments that a command gets, and how deep the data in one may be. Deeper data, or a cycle, is an error.
inline constexpr std::size_t max_arguments = 16;
inline constexpr int max_data_depth = 64;

/// How many arguments the command can be given. A language ignores those beyond.
inline std::size_t most_arguments_of(const ScriptCommand& command) {
    const bool takes_rest = !command.parameters.empty() && command.parameters.back().rest;
    return takes_rest ? max_arguments : std::min(command.parameters.size(), max_arguments);
}

/// A file's text, as UTF-8 whose lines end in LF. `name` is its path from the project, and stands for it in messages.
struct Source {
    std::string name;
    std::string text;
};

/// What went wrong, at the innermost line of a script. The message repeats neither file nor line; line 0 is unknown.
struct Fault {
    std::string file;
    std::uint32_t line = 0;
    std::string message;
};

/// A callback's name. Indices are dense and keep their names, so a language can cache by them.
struct CallbackName {
    std::uint32_t index = 0;
    std::string text;
};

/// The engine, as a language sees it. Nothing here throws, and nothing calls back into a script.
class Host {
public:
    /// Runs a command. If that fails, `error()` has the whole message for the language to raise.
    virtual bool run(const ScriptCommand& command, std::span<const ScriptValue> arguments) noexcept = 0;
    /// These two are good until the next command.
    std::span<const ScriptValue> results() const { return call_.results(); }
    const std::string& error() const { return error_; }

    /// The script of the project that `path` names: beside the script called `from`, or else from the project's folder.
    /// `ending`, such as ".lua", is added if the path lacks it. One file always has one name, and stays until
    /// `Language::forget_imports`.
    virtual std::expected<const Source*, std::string> import(std::string_view path, std::string_view from,
                                                             std::string_view ending) noexcept = 0;
    /// The next 64 bits of the running entity's random numbers; and the start of a stream of its own choosing.
    virtual std::uint64_t random() noexcept = 0;
    virtual void reseed(std::uint64_t seed) noexcept = 0;
    /// Logs a line for `print` or `console.log`.
    virtual void print(std::string_view line) noexcept = 0;
    /// They hold for each call into a script, and may change between two.
    const ScriptLimits& limits() const { return limits_; }

protected:
    explicit Host(App& app) : call_(app) {}
    ~Host() = default;

    ScriptCall call_;
    std::string error_;
    ScriptLimits limits_;
};

/// One entity's copy of a script's variables. It is destroyed before its Program, and runs no script code then.
class Instance {
public:
    virtual ~Instance() = default;
    /// Calls the script's function of that name, if it has one, under fresh budgets. A script cannot catch the end of a
    /// budget. After a fault the instance is only destroyed, and the others go on unharmed.
    virtual std::optional<Fault> call(const CallbackName& callback, std::span<const ScriptValue> arguments) = 0;
    /// Says that a call is coming soon. Thousands of instances do not fit the processor's nearer caches.
    virtual void prefetch() const {}
};

/// What a script asks of Host::import, and where.
struct Imported {
    std::string path;
    std::string_view ending;
    std::uint32_t line = 0;
};

/// A compiled script. It is destroyed before its Language.
class Program {
public:
    virtual ~Program() = default;
    /// Runs the script's top level with new variables, under fresh budgets. That may call commands and import.
    virtual std::expected<std::unique_ptr<Instance>, Fault> instantiate() = 0;
    /// False if no instance can ever have that callback, which spares a pass over them all.
    virtual bool may_define(const CallbackName& /*callback*/) const { return true; }
    /// Those whose path can be told without running it.
    virtual std::vector<Imported> imports() const = 0;
};

/// One interpreter, for all of a game's scripts in its language. It is made when the first of them is met.
class Language {
public:
    virtual ~Language() = default;
    /// Makes a command callable, from the programs compiled after this at least. The command outlives the language.
    virtual void bind(const ScriptCommand& command) = 0;
    /// Runs nothing, so `orrery check` uses it too.
    virtual std::expected<std::unique_ptr<Program>, Fault> compile(const Source& source) = 0;
    /// An imported script runs once, and all who import it share what it gave. After this call it is asked for anew.
    /// A reload calls it, and then compiles and instantiates afresh.
    virtual void forget_imports() = 0;
    /// During a command, the file and line that called it.
    virtual Fault where() = 0;
};

std::unique_ptr<Language> make_lua(Host& host);
std::unique_ptr<Language> make_javascript(Host& host);

} // namespace orrery::scripting
