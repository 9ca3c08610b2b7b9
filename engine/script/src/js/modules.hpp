#pragma once

#include "faults.hpp"
#include "rewrite.hpp"

namespace orrery::scripting::js {

/// A script as a function that has yet to be called.
struct Compiled {
    std::string name;
    Outline outline;
    Handle function;
};

/// Compiles scripts, runs their top levels, and gives them what they import. What fails leaves an exception pending.
class Modules {
public:
    Modules(JSContext* context, Host& host, Faults& faults);
    Modules(const Modules&) = delete;
    Modules& operator=(const Modules&) = delete;

    std::optional<Compiled> compile(const Source& source);
    /// Runs the top level with new variables. Gives the function that reads them: see `Rewritten::function`.
    Handle run(const Compiled& script) { return run(script, nullptr); }
    void forget() { exports_.clear(); }

private:
    /// A script whose top level is about to begin.
    struct Starting {
        const Compiled* script;
        JSValue imports;
        Handle* exports;
    };

    Handle run(const Compiled& script, Handle* exports);
    static JSValue on_link(JSContext* context, Modules& self, JSValue* arguments);
    bool link(const Starting& starting, JSValue exports);
    Handle load(const Import& import, const Compiled& importer);
    bool bind(const Import& import, const Compiled& importer, JSValue from, JSValue to);

    JSContext* context_;
    Host& host_;
    Faults& faults_;
    Handle global_;
    Handle link_;
    std::optional<Starting> starting_;
    std::map<std::string, Handle> exports_;
};

} // namespace orrery::scripting::js
