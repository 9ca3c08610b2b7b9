#include "debug/query_pane.hpp"

#include "context.hpp"
#include "debug/debug_widgets.hpp"
#include "editing/words.hpp"
#include "play/query_text.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <imgui_stdlib.h>

#include <algorithm>
#include <format>

namespace orrery::editor {
namespace {

constexpr std::size_t most_completions = 8;

struct MatchColumn {
    std::size_t term = 0;
    /// Empty for the whole component.
    std::string field;
};

/// A component has the fields of its first holder among the matches.
std::vector<MatchColumn> match_columns(const World& world, std::span<const QueryTerm> terms,
                                       std::span<const Entity> matches) {
    std::vector<MatchColumn> columns;
    for (std::size_t term = 0; term < terms.size(); ++term) {
        const ComponentView& component = terms[term].component;
        if (!terms[term].shown || (!component.type && terms[term].presence == Presence::Required)) continue;
        const auto holder = std::ranges::find_if(matches, [&](Entity entity) { return component.in(world, entity); });
        const reflect::Value value =
            holder == matches.end() ? reflect::Value() : component.shown(world, component.in(world, *holder));
        if (!value.is_object() || value.members().empty() || component.type->is_choice)
            columns.push_back({term});
        else
            for (const reflect::Member& member : value.members()) columns.push_back({term, member.key});
    }
    columns.resize(std::min(columns.size(), most_value_columns));
    return columns;
}

void draw_match(Context& context, Entity entity, std::span<const QueryTerm> terms,
                std::span<const MatchColumn> columns) {
    const World& world = context.app().world();
    ImGui::TableNextRow();
    const std::string name = entity_label(world, entity);
    entity_cell(context, entity, name);
    if (marking()) mark("query/match/" + name);
    std::optional<reflect::Value> value;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (i == 0 || columns[i].term != columns[i - 1].term) {
            const ComponentView& component = terms[columns[i].term].component;
            const void* const held = component.in(world, entity);
            value = held ? std::optional(component.shown(world, held)) : std::nullopt;
        }
        if (!ImGui::TableNextColumn()) continue;
        const WithFont mono(Face::Mono);
        if (value)
            label(brief_text(columns[i].field.empty() ? *value : (*value)[columns[i].field]));
        else
            label("–", color::faint);
    }
}

void draw_matches(Context& context, std::span<const QueryTerm> terms, std::span<const Entity> matches) {
    const std::vector<MatchColumn> columns = match_columns(context.app().world(), terms, matches);
    if (!ImGui::BeginTable("matches", static_cast<int>(columns.size()) + 1, value_table_flags)) return;
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(170));
    begin_heading_row();
    heading_cell("Entity", color::dim);
    for (const MatchColumn& column : columns)
        heading_cell(terms[column.term].component.key + (column.field.empty() ? "" : '.' + column.field), color::dim);
    for_rows_in_sight(matches.size(), [&](std::size_t row) { draw_match(context, matches[row], terms, columns); });
    ImGui::EndTable();
}

/// Under the text of the last item, which is the box, unless that has scrolled.
void underline_fault(std::string_view text, const QueryError& error) {
    const WithFont mono(Face::Mono);
    const auto width = [&](std::size_t bytes) { return text_width(text.substr(0, bytes)); };
    const float left = ImGui::GetItemRectMin().x + ImGui::GetStyle().FramePadding.x;
    if (left + width(text.size()) + px(12) > ImGui::GetItemRectMax().x) return;
    const float y = ImGui::GetItemRectMax().y - px(4), from = left + width(error.begin);
    ImGui::GetWindowDrawList()->AddRectFilled({from, y}, {std::max(left + width(error.end), from + px(7)), y + px(2)},
                                              color::error);
}

/// Goes on with this line if a button of that text fits on it.
void flow_on(std::string_view text) {
    ImGui::SameLine(0, px(4));
    if (ImGui::GetContentRegionAvail().x < text_width(text) + px(20)) ImGui::NewLine();
}

struct QueryTyping {
    const App& app;
    bool to_end;
};

int on_query_typing(ImGuiInputTextCallbackData* data) {
    const auto& typing = *static_cast<const QueryTyping*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways) {
        if (typing.to_end) data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
        return 0;
    }
    const QueryCompletions found = complete_query(typing.app, {data->Buf, static_cast<std::size_t>(data->CursorPos)});
    if (found.names.empty()) return 0;
    const int begin = static_cast<int>(found.begin);
    data->DeleteChars(begin, data->CursorPos - begin);
    data->InsertChars(begin, found.names.front().c_str());
    return 0;
}

} // namespace

void QueryPane::draw(Context& context) {
    if (show_busy(context)) return;
    App& app = context.app();
    const bool typing = draw_box(context);
    const auto terms = parse_query(app, text_);
    if (!terms) {
        // What more typing may mend is no mistake yet.
        if (typing && terms.error().begin == text_.size()) return label(terms.error().message, color::dim);
        const bool half_typed = terms.error().unknown_name && terms.error().end == text_.size();
        if (typing && half_typed && !complete_query(app, text_).names.empty()) return draw_completions(context);
        underline_fault(text_, terms.error());
        banner(icon::error, std::format("Column {}: {}", terms.error().column, terms.error().message), color::error);
        if (marking()) mark(std::format("query/error/{}", terms.error().column));
        if (half_typed) draw_completions(context);
        return;
    }
    if (terms->empty()) return draw_hints(context);

    const std::vector<Entity> matches = query_matches(app.world(), *terms);
    ImGui::SameLine();
    label(counted_text(matches.size(), "match", "matches"), color::dim);
    if (marking()) mark(std::format("query/count/{}", matches.size()));
    if (matches.empty()) return empty_state(icon::search, "No entity matches");
    draw_matches(context, *terms, matches);
}

bool QueryPane::draw_box(Context& context) {
    const WithFont mono(Face::Mono);

    const WithColor hint(ImGuiCol_TextDisabled, color::faint);
    const WithStyle bordered(ImGuiStyleVar_FrameBorderSize, 1.0F);
    // Taking the focus selects all the text, which the next key would replace.
    QueryTyping typing{context.app(), take_focus_};
    if (take_focus_) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(std::max(px(80), ImGui::GetContentRegionAvail().x - px(130)));
    ImGui::InputTextWithHint("##query", "[in] transform, sprite, !parent", &text_,
                             ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackAlways,
                             on_query_typing, &typing);
    mark("query/text");
    if (ImGui::IsItemActive()) take_focus_ = false;
    if (take_focus_) keep_drawing();
    return ImGui::IsItemActive();
}

void QueryPane::draw_completions(Context& context) {
    const QueryCompletions found = complete_query(context.app(), text_);
    if (found.names.empty()) return;
    ImGui::AlignTextToFramePadding();
    label("Tab completes:", color::dim);
    for (const std::string& name : std::span(found.names).first(std::min(found.names.size(), most_completions))) {
        const WithId id(name);
        flow_on(name);
        if (!text_button("query/completion", name, &name == found.names.data())) continue;
        text_ = text_.substr(0, found.begin) + name;
        take_focus_ = true;
    }
}

void QueryPane::draw_hints(Context& context) {
    if (ImGui::BeginChild("hints")) {
        wrapped_label("Name components, parted by commas. !name excludes, ?name is optional, a || b takes either, and "
                      "[none] before a term hides its values. Tab completes a name.",
                      color::dim);
        heading("In this world");
        bool first = true;
        for (const ComponentView& component : ComponentView::all(context.app())) {
            const QueryTerm term{component};
            const std::size_t count = query_matches(context.app().world(), {&term, 1}).size();
            if (count == 0) continue;
            const std::string text = component.key + "  " + counted_text(count, "", "");
            if (!std::exchange(first, false)) flow_on(text);
            const WithId id(component.key);
            const bool pressed = text_button("query/component", text);
            if (marking()) mark("query/component/" + component.key);
            if (!pressed) continue;
            text_ = query_spelling(component.key);
            take_focus_ = true;
        }
    }
    ImGui::EndChild();
}

} // namespace orrery::editor
