// Turns a script into a function, so that a call of it makes one entity's variables: a closure costs a few hundred
// bytes, where a context costs tens of thousands and a QuickJS module is never freed. Every line keeps its number.
#pragma once

#include "language.hpp"

#include <functional>

namespace orrery::scripting::js {

struct Import {
    struct Binding {
        /// `*` stands for the whole module.
        std::string name;
        std::string alias;
    };

    std::string path;
    std::uint32_t line = 0;
    std::vector<Binding> bindings;
    /// Whether they are passed on as exports. An alias `*` then stands for each name but `default`.
    bool exported = false;
};

/// A name that may hold a callback.
struct TopName {
    std::string text;
    std::uint32_t line = 0;
    /// Whether it may come to hold another.
    bool assigned = false;
};

struct Outline {
    std::vector<Import> imports;
    std::vector<TopName> names;
};

struct Rewritten {
    Outline outline;
    /// The script less its imports and exports. Only if this compiles do its brackets match those of the function.
    std::string body;
    /// `(imports, link) => top_level`. The top level calls `link(exports)`, runs the script, and returns a function
    /// from an index in `names` to its value.
    std::string function;
    /// The same with what helps to place errors and end budgets. It does not compile if a method is named `for`, say.
    std::string traced_function;
};

/// The global functions that a traced script calls before a `throw`, and at the start of a `catch` or `finally`.
inline constexpr const char* before_throw = "__throwing";
inline constexpr const char* after_throw = "__caught";

/// A name that the script assigns to and never declares becomes its own variable, unless `is_global`.
std::expected<Rewritten, Fault> rewrite(const Source& source, const std::function<bool(std::string_view)>& is_global);

} // namespace orrery::scripting::js
