#include "panes/inspector_pane.hpp"

#include "document/values.hpp"
#include "editing/actions.hpp"
#include "editing/words.hpp"
#include "inspector/controls.hpp"
#include "inspector/value_editor.hpp"
#include "play/play_session.hpp"
#include "viewport/markers.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/file_names.hpp>
#include <orrery/scene/json.hpp>

#include <imgui_internal.h>

#include <utility>

namespace orrery::editor {
namespace {

std::filesystem::path prefab_file_of(Context& context, Handle handle) {
    const Node* const node = context.document().find(handle.node);
    if (!node) return {};
    const Value& id = node->components()["prefab_instance"]["prefab_id"];
    return id.is_string() ? find_prefab_file(context.document().root(), id.string()) : std::filesystem::path();
}

/// A problem without the file and the entity, which the Inspector need not repeat.
std::string_view gist_of(std::string_view problem, const std::string& name) {
    for (const std::string& spelling : {"entity \"" + name + '"', "entity " + reflect::quote(name)})
        if (const std::size_t at = problem.find(spelling);
            at != problem.npos && at + spelling.size() + 2 < problem.size())
            return problem.substr(at + spelling.size() + 2);
    return problem;
}

/// With no entity to show, the Inspector has the scene's own name.
void draw_scene_name(Context& context) {
    Document& document = context.document();
    if (document.contents().is_prefab || !document.unreadable().empty() || context.has_game()) return;
    ImGui::AlignTextToFramePadding();
    label(icon::scene, color::accent);
    ImGui::SameLine();
    const WithId id("scene");
    const Value& written = document.contents().header["name"];
    std::string name = written.is_string() ? written.string() : "";
    const bool changed = settled_text(name, ImGui::GetContentRegionAvail().x, "The scene's name");
    mark("inspector/scene");
    if (!changed) return;
    Value header = document.contents().header;
    if (name.empty())
        erase_key(header, "name");
    else
        set_before(header, "name", name, "entities");
    const OneStep step(document, "Rename Scene");
    document.set_header(std::move(header));
}

/// A field's menu may itself have made the game busy, by asking for its last writer. ImGui would close it if it were
/// not drawn meanwhile.
void keep_menu_open(ImGuiID menu) {
    if (menu == 0 || !ImGui::BeginPopupEx(menu, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar))
        return;
    label(with_icon(icon::clock, "Waiting for the game…"), color::dim);
    mark("inspector/waiting");
    ImGui::EndPopup();
}

} // namespace

void InspectorPane::draw(Context& context) {
    follow_selection(context);
    if (handles_.empty()) {
        draw_scene_name(context);
        empty_state(icon::sliders, "Nothing is selected", "Pick an entity in the Scene Tree or in the viewport.");
    } else if (context.play().busy()) {
        empty_state(icon::clock, "The game is busy", "Its values show again when its frame ends.");
        keep_menu_open(field_menu_);
    } else if (context.has_game() && !context.entity_of(handles_.back())) {
        empty_state(icon::entity, "It is not in the game now", "It was despawned, or is yet to be spawned.");
    } else {
        draw_entity(context);
    }
    gesture_.update(context.document());
}

void InspectorPane::follow_selection(Context& context) {
    if (selection_revision_ != context.selection().revision() && lingering_ > 0) {
        keep_drawing();
    } else if (selection_revision_ != context.selection().revision()) {
        selection_revision_ = context.selection().revision();
        handles_.assign_range(context.selection().all());
        revision_ = UINT64_MAX;
        refusal_.clear();
    }
    const bool typing = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && ImGui::GetIO().WantTextInput;
    lingering_ = typing && selection_revision_ == context.selection().revision() ? 2 : std::max(lingering_ - 1, 0);
    if (std::exchange(revision_, context.revision()) != context.revision())
        components_ = handles_.empty() ? std::vector<ShownComponent>() : components_of(context, handles_.back());
}

void InspectorPane::for_each_shown(Context& context, std::string_view label, std::string_view key,
                                   const std::function<Outcome(Handle)>& change) {
    refusal_.clear();
    refused_key_ = key;
    const OneStep step(context.document(), label);
    for (const Handle handle : handles_)
        if (const Outcome outcome = change(handle); !outcome && refusal_.empty()) refusal_ = outcome.error();
    keep_drawing();
}

void InspectorPane::draw_entity(Context& context) {
    const Handle handle = handles_.back();
    const WithId id(
        std::format("{} {} {}", static_cast<std::uint32_t>(handle.node), handle.part, handle.spawned.bits()));
    draw_title(context);
    ImGui::BeginChild("components", {0, -ImGui::GetFrameHeightWithSpacing()});
    {
        const WithStyle close(ImGuiStyleVar_ItemSpacing, ImVec2(px(6), px(3)));
        for (const ShownComponent& component : components_) draw_component(context, component);
    }
    if (components_.empty()) empty_state(icon::component, "It has no components", "Add one below.");
    ImGui::EndChild();

    if (text_button("inspector/add", with_icon(icon::add, "Add Component"), false, ImGui::GetContentRegionAvail().x))
        ImGui::OpenPopup("add");
    if (ImGui::IsPopupOpen("add"))
        ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y - px(4)}, ImGuiCond_Always,
                                {1, 1});
    if (ImGui::BeginPopup("add")) {
        if (const auto key = menu_.draw(context, handle)) {
            for_each_shown(context, "Add " + *key, {}, [&](Handle each) { return add_component(context, each, *key); });
            folded_.erase(wanted_key_ = *key);
        }
        ImGui::EndPopup();
    }
    json_dialog_.draw(context, handle);
}

void InspectorPane::draw_title(Context& context) {
    const Handle handle = handles_.back();
    const World& world = context.app().world();
    const Entity entity = context.entity_of(handle);
    ImGui::AlignTextToFramePadding();
    label(entity ? icon_of(world, entity) : icon::entity, color::accent);
    ImGui::SameLine();
    {
        const WithFont bold(Face::Bold);
        const WithDisabled from_prefab(handle.part != 0 && !context.has_game());
        const Node* const node =
            handle.is_node() && !context.has_game() ? context.document().find(handle.node) : nullptr;
        std::string name(node ? node->name() : entity ? world.name(entity) : "");
        if (settled_text(name, ImGui::GetContentRegionAvail().x, "No name")) rename(context, handle, name);
        mark("inspector/name");
    }
    if (context.has_game())
        banner(icon::play, "Edits change the running game only, and go when it stops.", color::changed);
    else if (handle.part != 0)
        banner(icon::prefab, "From a prefab. Edits here are overrides of " + context.label_of({handle.node}) + '.',
               color::accent);
    if (handles_.size() > 1)
        banner(icon::info,
               std::format("{} are selected. An edit goes to each that has the component.", handles_.size()),
               color::accent);
    if (!refusal_.empty() && refused_key_.empty()) banner(icon::error, refusal_, color::error);
    if (context.has_game()) return;
    int shown = 0;
    for (const bool errors : {true, false})
        for (const Message& problem : context.problems()) {
            if (problem.about != handle || (problem.level == log::Level::Error) != errors || ++shown > 3) continue;
            const std::string_view gist = gist_of(problem.text, context.label_of(handle));
            banner(errors ? icon::error : icon::warning, gist, errors ? color::error : color::warning);
            if (marking()) mark("inspector/problem/" + std::string(gist));
        }
}

bool InspectorPane::draw_header(Context& context, const ShownComponent& component) {
    const bool open = !folded_.contains(component.key);
    const ImVec2 at = ImGui::GetCursorScreenPos(), pad = ImGui::GetStyle().FramePadding;
    const float side = ImGui::GetFrameHeight(), width = ImGui::GetContentRegionAvail().x;
    if (ImGui::InvisibleButton("header", {std::max(1.0F, width - side - px(1)), side}) &&
        folded_.erase(component.key) == 0)
        folded_.insert(component.key);
    if (marking()) mark("component/" + component.key);
    if (wanted_key_ == component.key) {
        ImGui::SetScrollHereY(0);
        wanted_key_.clear();
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + ImVec2(width, side), ImGui::IsItemHovered() ? color::hovered : color::raised, px(4));
    const Category category =
        component.entry ? category_of(*component.entry) : Category{{}, icon::warning, color::warning};
    list.AddText(at + ImVec2(px(3), pad.y), color::dim, open ? icon::down : icon::right);
    list.AddText(at + ImVec2(px(21), pad.y), category.tint, category.icon);
    const std::string title = component.entry ? title_of(component.key) : component.key;
    const ImVec4 clip(at.x, at.y, at.x + width - side, at.y + side);
    list.AddText(font_of(Face::Bold), ImGui::GetFontSize(), at + ImVec2(px(43), pad.y), color::text, title.data(),
                 title.data() + title.size(), 0, &clip);
    if (ImGui::IsItemHovered() && component.entry) tooltip(component.key + '\n' + component.entry->type->doc);
    ImGui::OpenPopupOnItemClick("menu");
    ImGui::SameLine(0, 0);
    if (icon_button("more", icon::more, {}, false, color::dim)) ImGui::OpenPopup("menu");
    if (marking()) mark("component/" + component.key + "/menu");
    if (ImGui::BeginPopup("menu")) {
        component_menu(context, component);
        ImGui::EndPopup();
    }
    return open;
}

void InspectorPane::component_menu(Context& context, const ShownComponent& component) {
    const Handle handle = handles_.back();
    const std::string& key = component.key;
    if (menu_item(icon::reset, "Reset", nullptr, component.entry != nullptr))
        for_each_shown(context, "Reset " + key, key, [&](Handle each) {
            return has_component(context, each, key)
                       ? edit_component(context, each, key, {.action = ValueEdit::Action::Reset})
                       : Outcome();
        });
    if (menu_item(icon::script, "Edit as JSON", nullptr, handle.is_node() && !context.has_game()))
        json_dialog_.open(context, handle, key);
    if (const auto prefab = prefab_file_of(context, handle); !prefab.empty() && menu_item(icon::prefab, "Open Prefab"))
        context.wants_open = prefab;
    if (menu_item(icon::trash, "Remove Component", nullptr, component.removable))
        for_each_shown(context, "Remove " + key, key,
                       [&](Handle each) { return remove_component(context, each, key); });
    extend_menu(context, key, {});
}

void InspectorPane::extend_menu(Context& context, std::string_view key, std::string_view path) {
    if (!context.has_game() || !context.field_menu) return;
    field_menu_ = ImGui::GetCurrentWindow()->PopupId;
    context.field_menu({context.entity_of(handles_.back()), key, path});
}

void InspectorPane::draw_component(Context& context, const ShownComponent& component) {
    const WithId id(component.key);
    if (!draw_header(context, component)) return;
    ImGui::Indent(px(6));
    if (component.entry) {
        ValueEditor editor(context, component.key);
        editor.extend_menu = [&](std::string_view path) { extend_menu(context, component.key, path); };
        editor.component(*component.entry->type, component.value, component.written);
        if (component.entry->type->fields.empty()) label("A tag: it has no fields.", color::faint);
        if (editor.edit) {
            const std::string step = "Edit " + component.key;
            gesture_.join(context.document(), step);
            for_each_shown(context, step, component.key, [&](Handle each) {
                return has_component(context, each, component.key)
                           ? edit_component(context, each, component.key, *editor.edit)
                           : Outcome();
            });
        }
    } else {
        wrapped_label("No module, package or definition knows this component. It is kept in the file.", color::dim);
        const WithFont mono(Face::Mono);
        elided_label(to_json(component.value, 0), color::faint);
    }
    if (!refusal_.empty() && refused_key_ == component.key) banner(icon::error, refusal_, color::error);
    ImGui::Unindent(px(6));
    ImGui::Dummy({0, px(4)});
}

} // namespace orrery::editor
