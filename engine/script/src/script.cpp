#include "commands.hpp"
#include "runner.hpp"

#include <orrery/components.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene/load.hpp>
#include <orrery/script.hpp>

namespace orrery {

using scripting::Runner;

void Script::describe(reflect::Describe<Script>& type) {
    type.category("Core").doc("Runs a script in Lua or JavaScript, with variables of the entity's own.");
    type.field(&Script::source_path).asset(std::string(kind)).doc("The script's file.");
    type.field(&Script::language).doc("When absent, the file's ending tells: .lua or .js.");
    type.field(&Script::started).hidden();
    type.field(&Script::subscriptions).hidden();
}

void scripts(App& app) {
    app.import(core_components).import(scene_components);
    app.component<Script>("script");
    app.event<ScriptEvent>("script_event");
    World& world = app.world();
    if (!world.try_resource<ScriptLimits>()) world.set_resource(ScriptLimits{});
    Runner& runner = world.emplace_resource<Runner>(app);
    runner.join_snapshots();

    ScriptApi& api = ScriptApi::of(app);
    api.callback<>("init", {}, "Called once, just before the first update.")
        .callback<double>("update", {"dt"}, "Called each frame, with its length in seconds.")
        .callback<double>("fixed_update", {"dt"}, "Called before each fixed step, with its length in seconds.")
        .callback<>("on_despawn", {}, "Called just before the entity goes, while its components are still there.")
        .callback<>("on_load", {}, "Called in place of init after a saved game is loaded or the script is reloaded.");
    scripting::add_entity_commands(api, runner.gateway());
    scripting::add_transform_commands(api);
    scripting::add_event_commands(api, runner.mail());

    app.system("Scripts", [&runner](World&, Dt dt) { runner.update(dt.seconds); });
    app.system("FixedScripts", [&runner](World&, Dt dt) { runner.fixed_update(dt.seconds); }).phase(FixedUpdate);
    app.system("ScriptCallbacks", [&runner](World&) { runner.late_callbacks(); }).phase(PreStore);
    // So that the events of the first frame's early phases are heard.
    app.run_after_load(app.system("ScriptsListen", [&runner](World&) { runner.take_roll(); }).manual());
}

void script_hits(App& app) {
    Runner& runner = app.import(scripts).world().resource<Runner>();
    app.system("ScriptHits", [&runner](World&) { runner.late_callbacks(); }).phase(OnValidate);
}

bool reload_scripts(App& app) {
    Runner* const runner = app.world().try_resource<Runner>();
    return runner && runner->reload();
}

Diagnostics check_script(App& app, const std::filesystem::path& file, const AssetRoot& root) {
    Diagnostics found;
    for (const scripting::Fault& fault : app.import(scripts).world().resource<Runner>().library().check(file, root))
        found.push_back(scripting::diagnostic(fault));
    return found;
}

} // namespace orrery
