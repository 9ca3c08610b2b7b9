#include "targets/target.hpp"

#include "harness/checks.hpp"
#include "harness/sandbox.hpp"

#include <orrery/app/log.hpp>

namespace orrery::fuzz {
namespace {

constexpr std::pair<std::string_view, Target (*)()> makers[] = {
    {"scene", scene_target},       {"project", project_target},   {"input", input_target},  {"tiled", tiled_target},
    {"material", material_target}, {"snapshot", snapshot_target}, {"replay", replay_target}};

} // namespace

std::optional<Target> make_target(std::string_view name) {
    for (const auto& [known, make] : makers) {
        if (name != known) continue;
        sandbox();
        log::set_sink([](log::Level, std::string_view line) { require_printable(line); });
        return make();
    }
    return {};
}

std::string target_names() {
    std::string names;
    for (const auto& maker : makers) names.append(names.empty() ? "" : " ").append(maker.first);
    return names;
}

} // namespace orrery::fuzz
