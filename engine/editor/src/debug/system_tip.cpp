#include "debug/system_tip.hpp"

#include "context.hpp"
#include "debug/debug_widgets.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/replay/explanation.hpp>

#include <format>
#include <utility>

namespace orrery::editor {
namespace {

std::string system_traits(const SystemInfo& system) {
    constexpr const char* forms[] = {"Per entity", "Per table", "Per frame", "Whole world"};
    std::string text = forms[std::to_underlying(system.form)];
    if (system.multi_threaded) text += ", multi-threaded";
    if (system.main_thread) text += ", main thread";
    if (system.has_commands) text += ", commands";
    if (system.interval > 0) text += std::format(", every {:g} s", system.interval);
    if (system.every > 1) text += std::format(", every {} frames", system.every);
    if (system.conditional) text += ", conditional";
    return text;
}

void draw_system_list(std::string_view title, std::span<const std::string> names) {
    if (names.empty()) return;
    label(title, color::dim);
    ImGui::SameLine(px(140));
    label(names_text(names));
}

} // namespace

void draw_system_tip(Context& context, const SystemInfo& system) {
    ImGui::PushTextWrapPos(px(560));
    bold_label(system.name);
    label(system_traits(system), color::dim);
    ImGui::Separator();
    draw_system_list("Reads", system.reads);
    draw_system_list("Writes", system.writes);
    draw_system_list("Owns", system.owns);
    draw_system_list("Adds or removes", system.defers);
    draw_system_list("Reads resources", system.resource_reads);
    draw_system_list("Writes resources", system.resource_writes);
    draw_system_list("Receives", system.receives);
    draw_system_list("Publishes", system.publishes);
    draw_system_list("Waits for", system.waits_for);
    draw_system_list("Fuses with", system.fused_with);

    World& world = context.app().world();
    if (const Entity entity = context.entity_of(context.selection().primary()); entity && world.alive(system.entity)) {
        Reach reach{{entity, std::string(world.name(entity))}, system.name, system.form};
        reach.queries = match_entity(world, system.entity, entity);
        ImGui::Separator();
        const WithFont mono(Face::Mono);
        const std::string text = explain(reach);
        label(std::string_view(text).substr(0, text.size() - 1));
    }
    ImGui::PopTextWrapPos();
}

} // namespace orrery::editor
