#include "commands.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/assets.hpp>
#include <orrery/reflect/plural.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/script.hpp>
#include <orrery/sound/sound_clip.hpp>

#include <algorithm>
#include <set>
#include <tuple>

namespace orrery::cli {
namespace {

/// Adds what the systems that run after a load have to say of the scene, as physics has of a collider of no size.
void try_loading(App& app, const std::string& path, Diagnostics& diagnostics) {
    std::set<std::string> listed; // those systems read the damaged files once more
    for (const Diagnostic& each : diagnostics) listed.insert(reflect::printable(each.placed_message()));
    const log::ScopedSink listening([&](log::Level level, std::string_view line) {
        if (level == log::Level::Info) return;
        const std::string message(line.substr(line.find(": ") + 2));
        if (listed.contains(message)) return;
        diagnostics.push_back({.severity = level == log::Level::Error ? Severity::Error : Severity::Warning,
                               .file = path,
                               .message = message});
    });
    std::ignore = load_game(app, path); // its own problems are listed already
}

} // namespace

int check(App& app, const Desktop* desktop, const std::string& path, const Console& console) {
    const Assets* const assets = app.world().try_resource<Assets>();
    std::set<std::string> script_faults; // several scripts may import one that is broken
    const auto check_file = [&](std::string_view kind, const std::filesystem::path& file) {
        if (kind == Script::kind) {
            const std::filesystem::path given = path;
            const AssetRoot root = AssetRoot::of(std::filesystem::is_directory(given) ? given : given.parent_path());
            Diagnostics found = check_script(app, file, root);
            std::erase_if(found, [&](const Diagnostic& each) { return !script_faults.insert(each.text()).second; });
            return found;
        }
        if (kind != SoundClip::kind) return assets ? assets->check(kind, file) : Diagnostics();
        const std::expected<SoundClip, Diagnostic> clip = examine_sound(desktop, file);
        return clip ? Diagnostics() : Diagnostics{clip.error()};
    };
    Diagnostics diagnostics = path.empty() ? Diagnostics() : check_game(app, path, check_file);
    try {
        app.world().build();
        if (!path.empty() && !path.ends_with(".prefab") && !has_errors(diagnostics))
            try_loading(app, path, diagnostics);
    } catch (const Error& error) {
        diagnostics.push_back({.file = path, .message = error.what()});
    }
    for (const Diagnostic& diagnostic : diagnostics) console.err << diagnostic.text() + '\n';

    const std::size_t errors = std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity);
    console.out << reflect::counted(errors, "error") << ", " << reflect::counted(diagnostics.size() - errors, "warning")
                << '\n';
    return diagnostics.empty() ? exit_done : exit_failed;
}

} // namespace orrery::cli
