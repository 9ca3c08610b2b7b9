#include "panes/project_settings_pane.hpp"

#include "document/codec.hpp"
#include "editing/project_edits.hpp"
#include "editing/words.hpp"
#include "inspector/controls.hpp"
#include "inspector/value_editor.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/key.hpp>
#include <orrery/scene/project.hpp>

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

/// The width that leaves room for one button at the end of the line.
float room_before_button() {
    return std::max(px(30), ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(4));
}

bool begin_card() {
    const WithColor ground(ImGuiCol_ChildBg, color::faded(color::raised, 0.45F));
    const WithStyle round(ImGuiStyleVar_ChildRounding, px(5));
    const WithStyle padded(ImGuiStyleVar_WindowPadding, ImVec2(px(7), px(7)));
    return ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding,
                             ImGuiWindowFlags_NoScrollWithMouse);
}

} // namespace

void ProjectSettingsPane::note(const Outcome& outcome) {
    refusal_ = outcome.error_or("");
    keep_drawing();
}

void ProjectSettingsPane::apply(Context& context, const ValueEditor& editor) {
    if (!editor.edit) return;
    gesture_.join(context.document(), "Edit Project");
    note(edit_project(context, *editor.edit));
}

void ProjectSettingsPane::draw(Context& context) {
    const Document& document = context.document();
    if (!document.project_unreadable().empty()) {
        banner(icon::error, Message::of(document.project_unreadable().front()).text, color::error);
        return empty_state(icon::file, "The project cannot be read", "It is left as it is. Mend it in a text editor.");
    }
    if (!refusal_.empty() && document.contents().project.is_null()) banner(icon::error, refusal_, color::error);
    if (document.contents().project.is_null()) {
        empty_state(icon::settings, "The scene has no project",
                    "A project holds the window's size, input actions and components of your own.");
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - px(150)) / 2);
        if (text_button("project/create", "Create Project", true, px(150))) note(create_project(context));
        return;
    }
    if (std::exchange(revision_, context.revision()) != context.revision()) project_ = shown_project(context);

    const float third = std::floor(std::min(px(130), (ImGui::GetContentRegionAvail().x - px(4)) / 3));
    const auto tab = [&](Section section, const char* name, std::string_view title) {
        if (section != Section::General) ImGui::SameLine(0, px(2));
        if (text_button(name, title, section_ == section, third) && std::exchange(section_, section) != section)
            refusal_.clear();
    };
    tab(Section::General, "project/general", "General");
    tab(Section::Actions, "project/actions", "Input");
    tab(Section::Definitions, "project/definitions", "Components");
    if (context.has_game()) banner(icon::lock, "Stop the game to change the project.", color::changed);
    if (!refusal_.empty()) banner(icon::error, refusal_, color::error);

    const WithDisabled locked(context.has_game());
    const WithId id(static_cast<int>(section_));
    const bool is_general = section_ == Section::General, is_actions = section_ == Section::Actions;
    const std::size_t count =
        (is_actions ? project_["settings"]["input_actions"] : project_["component_definitions"]).items().size();
    if (!is_general) {
        const std::string title = with_icon(icon::add, is_actions ? "Add Action" : "Add Definition");
        if (ImGui::GetContentRegionAvail().x > 3 * third + px(150) && !context.has_game() && refusal_.empty())
            align_right(px(140));
        if (text_button("project/add", title, false, px(140))) {
            note(is_actions ? add_action(context) : add_definition(context));
            scrolls_to_end_ = 3;
        }
    }
    ImGui::BeginChild("section", {is_general ? std::min(ImGui::GetContentRegionAvail().x, px(560)) : 0, 0});
    if (is_general)
        draw_general(context);
    else if (count == 0 && is_actions)
        empty_state(icon::keyboard, "No input actions", "An action gives one name, such as jump, to several keys.");
    else if (count == 0)
        empty_state(icon::component, "No component definitions", "Declare a component here, with nothing to compile.");
    for (std::size_t i = 0; !is_general && i < count; ++i) {
        const WithId card(static_cast<int>(i));
        if (begin_card()) is_actions ? draw_action(context, i) : draw_definition(context, i);
        ImGui::EndChild();
    }
    if (scrolls_to_end_ > 0) {
        --scrolls_to_end_;
        ImGui::SetScrollHereY(1);
        keep_drawing();
    }
    ImGui::EndChild();
    gesture_.update(context.document());
}

void ProjectSettingsPane::draw_general(Context& context) {
    const WithStyle close(ImGuiStyleVar_ItemSpacing, ImVec2(px(6), px(3)));
    const reflect::Type& text = reflect::type_of<std::string>();
    heading("Project");
    ValueEditor top(context, "project");
    top.row("name", "Name", &text, project_["name"], {});
    top.row("default_scene", "Default Scene", &text, project_["default_scene"],
            {.doc = "The scene that the game starts with.", .asset = "scene"});
    if (std::ranges::all_of(project_["packages"].items(), &Value::is_string))
        top.row("packages", "Packages", &reflect::type_of<std::vector<std::string>>(), project_["packages"],
                {.doc = "The folders of native packages, from the project's."});
    apply(context, top);

    heading("Settings");
    ValueEditor settings(context, "project", {"settings"});
    for (const reflect::Field& field : reflect::type_of<ProjectSettings>().fields)
        if (field.name != "input_actions")
            settings.row(field.name, field.name == "background_color" ? "Background" : title_of(field.name), field.type,
                         project_["settings"][field.name], ValueEditor::Hints::of(field));
    apply(context, settings);
}

void ProjectSettingsPane::draw_action(Context& context, std::size_t index) {
    const Value& action = project_["settings"]["input_actions"].items()[index];
    const auto path = [&](Value::List rest) {
        rest.insert(rest.begin(), {"settings", "input_actions", index});
        return rest;
    };
    if (icon_button("remove", icon::trash, "Remove the action", false, color::dim))
        note(edit_project(context, {path({}), {}, ValueEdit::Action::Erase}));
    ImGui::SameLine(0, px(3));
    if (std::string name = action["name"].string();
        settled_text(name, std::min(px(170), room_before_button() / 2), "Name"))
        note(edit_project(context, {path({"name"}), name}));
    mark(std::format("action/{}/name", index));
    ImGui::SameLine(0, px(12));

    ImGui::BeginGroup();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const Value::List& keys = action["keys"].items();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const WithId id(static_cast<int>(i));
        if (text_button("key", keys[i].string() + ' ' + icon::close))
            note(edit_project(context, {path({"keys", i}), {}, ValueEdit::Action::Erase}));
        tooltip("Remove the key");
        if (ImGui::GetItemRectMax().x + px(110) < right) ImGui::SameLine(0, px(4));
    }
    if (text_button("add", with_icon(icon::add, "Key"))) ImGui::OpenPopup("keys");
    mark(std::format("action/{}/add", index));
    ImGui::EndGroup();
    if (!ImGui::BeginPopup("keys")) return;
    draw_key_menu(context, path({"keys"}), action["keys"]);
    ImGui::EndPopup();
}

void ProjectSettingsPane::draw_key_menu(Context& context, const Value::List& keys_path, const Value& keys) {
    if (ImGui::IsWindowAppearing()) {
        key_search_.clear();
        ImGui::SetKeyboardFocusHere();
    }
    search_box("keys/search", key_search_, "W, Space, MouseLeft, PadA", px(230));
    const std::optional<Key> named = find_key(key_search_);
    std::string_view best = named ? key_names()[static_cast<std::size_t>(*named)] : "", picked;
    ImGui::BeginChild("names", {px(230), px(240)});
    for (const std::string_view name : key_names()) {
        if ((name != best && !matches_search(name, key_search_)) || std::ranges::contains(keys.items(), Value(name)))
            continue;
        if (best.empty()) best = name;
        if (selectable_row(name, name == best)) picked = name;
    }
    ImGui::EndChild();
    if (ImGui::IsKeyPressed(ImGuiKey_Enter)) picked = best;
    if (picked.empty()) return;
    if (!std::ranges::contains(keys.items(), Value(picked)))
        note(edit_project(context, {keys_path, picked, ValueEdit::Action::Append}));
    ImGui::CloseCurrentPopup();
}

void ProjectSettingsPane::draw_definition(Context& context, std::size_t index) {
    const Value& definition = project_["component_definitions"].items()[index];
    const float room = room_before_button();
    {
        const WithFont bold(Face::Bold);
        if (std::string name = definition["name"].string();
            settled_text(name, std::floor(room * 0.25F) + px(16), "Name"))
            note(rename_definition(context, index, name));
        mark(std::format("definition/{}/name", index));
    }
    ImGui::SameLine(0, px(4));
    {
        const WithId id("doc");
        std::string doc = definition["doc"].is_string() ? definition["doc"].string() : "";
        if (settled_text(doc, room_before_button(), "What it is for"))
            note(edit_project(context, {{"component_definitions", index, "doc"}, doc}));
    }
    ImGui::SameLine(0, px(3));
    if (icon_button("remove", icon::trash, "Remove it, from this scene's entities too", false, color::dim))
        note(remove_definition(context, index));

    ImGui::Indent(px(16));
    for (std::size_t i = 0; i < definition["fields"].items().size(); ++i) {
        const WithId id(static_cast<int>(i));
        draw_field(context, index, i, room);
    }
    if (text_button("add", with_icon(icon::add, "Field"))) note(add_field(context, index));
    mark(std::format("definition/{}/add", index));
    ImGui::Unindent(px(16));
}

void ProjectSettingsPane::draw_field(Context& context, std::size_t definition, std::size_t index, float room) {
    const Value& field = project_["component_definitions"].items()[definition]["fields"].items()[index];
    const Catalog& catalog = context.app().catalog();
    const auto type_named = [&](const Value& name) {
        reflect::Object type(reflect::type_of<FieldType>());
        decode(type, name, catalog);
        return *static_cast<const FieldType*>(type.data());
    };
    const WithStyle close(ImGuiStyleVar_ItemSpacing, ImVec2(px(6), px(3)));
    if (std::string name = field["name"].string(); settled_text(name, std::floor(room * 0.25F), "Name"))
        note(rename_field(context, definition, index, name));
    mark(std::format("definition/{}/{}/name", definition, index));
    ImGui::SameLine(0, px(4));
    if (std::string type = field["field_type"].string(); enum_control(reflect::type_of<FieldType>(), type, px(82)))
        note(retype_field(context, definition, index, type_named(type)));
    mark(std::format("definition/{}/{}/type", definition, index));

    ImGui::SameLine(0, px(4));
    const float start = ImGui::GetCursorPosX(), width = std::floor(room * 0.24F);
    const Value::List path{"component_definitions", definition, "fields", index};
    if (const FieldType type = type_named(field["field_type"]); type == FieldType::Reference) {
        label("  none", color::faint);
    } else {
        const Value shown = effective(stored_type(type), field["default_value"], catalog);
        ValueEditor editor(context, std::format("default.{}.{}", definition, index));
        editor.control(stored_type(type), shown, width);
        tooltip("The default");
        // The file may not have the default yet, so it is written whole.
        if (Value edited = shown; editor.edit && apply_edit(edited, *editor.edit)) {
            editor.edit->value = std::move(edited);
            editor.edit->path = path;
            editor.edit->path.emplace_back("default_value");
            apply(context, editor);
        }
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + width + px(4));
    {
        const WithId id("doc");
        std::string doc = field["doc"].is_string() ? field["doc"].string() : "";
        if (settled_text(doc, room_before_button(), "Its tooltip"))
            note(edit_project(context, {{"component_definitions", definition, "fields", index, "doc"}, doc}));
    }
    ImGui::SameLine(0, px(3));
    if (icon_button("remove", icon::close, "Remove it, from this scene's entities too", false, color::dim))
        note(remove_field(context, definition, index));
}

} // namespace orrery::editor
