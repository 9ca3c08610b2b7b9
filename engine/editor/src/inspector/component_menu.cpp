#include "inspector/component_menu.hpp"

#include "editing/components.hpp"
#include "editing/words.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr Category categories[] = {{"Core", icon::entity, color::dim},         {"Visuals", icon::image, color::accent},
                                   {"Physics", icon::physics, color::good},    {"Audio", icon::sound, color::teal},
                                   {"Camera", icon::camera, color::violet},    {"UI", icon::panel, color::warning},
                                   {"Custom", icon::component, color::changed}};

constexpr std::pair<std::string_view, const char*> telling_words[] = {
    {"transform", icon::move}, {"light", icon::light},   {"mesh", icon::cube},     {"text", icon::text},
    {"tilemap", icon::tiles},  {"script", icon::script}, {"prefab", icon::prefab}, {"particle", icon::particles},
    {"time", icon::clock},     {"joint", icon::link},    {"velocity", icon::arrow}};

/// The place of its heading in the menu. A game's own categories come after the engine's.
std::pair<std::size_t, std::string_view> heading_order(const ComponentEntry& entry) {
    const std::string_view name = category_of(entry).name;
    return {std::ranges::find(categories, name, &Category::name) - categories, name};
}

/// What only the engine gives to an entity.
bool is_engines_own(const reflect::Type& type) {
    const auto is_reported = [](const reflect::Field& field) { return field.role != reflect::Role::Plain; };
    return type.derived || (!type.fields.empty() && std::ranges::all_of(type.fields, is_reported));
}

} // namespace

Category category_of(const ComponentEntry& entry) {
    std::string_view name = entry.type->category;
    if (name.empty()) name = "Custom";
    if (name == "2D physics") name = "Physics";
    const Category* const known = std::ranges::find(categories, name, &Category::name);
    Category category = known != std::end(categories) ? *known : Category{name, icon::sliders, color::violet};
    for (const auto& [word, telling] : telling_words)
        if (name != "Custom" && entry.key.contains(word)) category.icon = telling;
    return category;
}

std::vector<const ComponentEntry*> ComponentMenu::offers(Context& context, Handle handle) const {
    std::vector<const ComponentEntry*> found;
    for (const ComponentEntry& entry : context.app().catalog().components())
        if (entry.visibility == Visibility::Public && !is_engines_own(*entry.type) &&
            (context.selection().all().size() > 1 || !has_component(context, handle, entry.key)) &&
            matches_search(entry.key + ' ' + std::string(category_of(entry).name), search_))
            found.push_back(&entry);
    std::ranges::sort(found, {}, [](const ComponentEntry* entry) {
        return std::pair(heading_order(*entry), std::string_view(entry->key));
    });
    return found;
}

std::optional<std::string> ComponentMenu::draw(Context& context, Handle handle) {
    const bool appearing = ImGui::IsWindowAppearing();
    if (appearing) {
        search_.clear();
        ImGui::SetKeyboardFocusHere();
    }
    const float width = px(310);
    const bool searched = search_box("add/search", search_, "Search components", width) || appearing;
    const std::vector<const ComponentEntry*> listed = offers(context, handle);
    const int count = static_cast<int>(listed.size()), before = highlighted_;
    // The shortest key that matches is the one that was most nearly typed.
    const auto distance = [&](const ComponentEntry* entry) {
        return search_.empty() ? 0 : matches_search(entry->key, search_) ? entry->key.size() : SIZE_MAX;
    };
    if (searched) highlighted_ = static_cast<int>(std::ranges::min_element(listed, {}, distance) - listed.begin());
    highlighted_ += ImGui::IsKeyPressed(ImGuiKey_DownArrow) - ImGui::IsKeyPressed(ImGuiKey_UpArrow);
    highlighted_ = std::clamp(highlighted_, 0, std::max(count - 1, 0));

    const ComponentEntry *picked = nullptr, *described = count == 0 ? nullptr : listed[highlighted_];
    if (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter)) picked = described;
    ImGui::BeginChild("offers", {width, px(330)}, 0, ImGuiWindowFlags_NoNav);
    if (listed.empty()) empty_state(icon::search, "No component matches", "Define your own in Project Settings.");
    for (int i = 0; i < count; ++i) {
        const ComponentEntry& entry = *listed[i];
        const Category category = category_of(entry);
        if (i == 0 || category_of(*listed[i - 1]).name != category.name) heading(category.name);
        const WithId id(i);
        if (selectable_row(with_icon(category.icon, title_of(entry.key)), i == highlighted_)) picked = &entry;
        if (marking()) mark("add/" + entry.key);
        if (ImGui::IsItemHovered()) described = &entry;
        if (i == highlighted_ && (searched || highlighted_ != before)) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("about", {width, 3 * ImGui::GetFontSize()}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoNav);
    if (described) wrapped_label(described->type->doc.empty() ? described->key : described->type->doc, color::dim);
    ImGui::EndChild();
    if (picked || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    return picked ? std::optional(picked->key) : std::nullopt;
}

} // namespace orrery::editor
