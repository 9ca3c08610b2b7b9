// Rows, and the values that have parts. Those that are edited whole are in leaf_controls.cpp.
#include "inspector/value_editor.hpp"

#include "document/codec.hpp"
#include "editing/words.hpp"
#include "inspector/controls.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/math.hpp>
#include <orrery/scene/component_bag.hpp>

#include <imgui_internal.h>

#include <algorithm>

namespace orrery::editor {
namespace {

using reflect::Kind;
using EditAction = ValueEdit::Action;

/// Longer lists are shown a page at a time.
constexpr int items_a_page = 50;

bool is_bag(const reflect::Type& type) {
    return &type == &reflect::type_of<ComponentBag>();
}

bool has_parts(const reflect::Type* type, const Value& value) {
    if (!type) return false;
    if (type->kind == Kind::List || type->kind == Kind::Array) return value.is_list();
    return (type->kind == Kind::Struct || type->kind == Kind::Map || type->kind == Kind::Any) && value.is_object();
}

std::size_t part_count(const Value& value) {
    return value.is_list() ? value.items().size() : value.members().size();
}

void see_through(const reflect::Type*& type, ValueEditor::Hints& hints) {
    for (; type && type->transparent; type = type->fields[0].type) {
        hints.range = type->fields[0].range;
        if (!type->fields[0].asset.empty()) hints.asset = type->fields[0].asset;
    }
}

/// What a new item starts as: the type's default, unless that is out of range or would show nothing.
Value first_value(const reflect::Type& type, const ValueEditor::Hints& hints) {
    Value value = encode(type, reflect::Object(type).data());
    if (value.is_number() && (value.number() < hints.range.min || value.number() > hints.range.max))
        return std::clamp(value.number(), hints.range.min, hints.range.max);
    if (type.kind == Kind::Vector && hints.key == "size") std::ranges::fill(value.items(), Value(64));
    return value;
}

/// For a value that is written under the name of its type, as a material's uniforms are.
const reflect::Type* type_called(std::string_view key) {
    if (key == "Float") return &reflect::type_of<float>();
    if (key == "Vec2") return &reflect::type_of<Vec2>();
    if (key == "Vec3") return &reflect::type_of<Vec3>();
    if (key == "Vec4") return &reflect::type_of<Vec4>();
    return key == "Color" ? &reflect::type_of<Color>() : nullptr;
}

} // namespace

ValueEditor::ValueEditor(Context& context, std::string name, Value::List base)
    : context_(context),
      name_(std::move(name)),
      path_(std::move(base)),
      column_(ImGui::GetCursorScreenPos().x +
              std::floor(std::clamp(ImGui::GetContentRegionAvail().x * 0.36F, px(70), px(190)))) {}

void ValueEditor::ask(Value value, EditAction action) {
    edit = ValueEdit{path_, std::move(value), action};
}

void ValueEditor::mark_control(std::string_view suffix) const {
    if (marking()) mark(std::format("field/{}{}{}{}", name_, path_.empty() ? "" : ".", dotted(path_), suffix));
}

void ValueEditor::component(const reflect::Type& type, const Value& value, const Value& written) {
    if (type.kind != Kind::Struct || type.transparent || type.is_choice || !value.is_object())
        return draw_row({}, "Value", &type, value, {}, Tail::None);

    if (const Value& angles = written["rotation_degrees"]; angles.is_list()) {
        reflect::Object degrees(reflect::type_of<Vec3>());
        decode(degrees, angles, context_.app().catalog());
        written_degrees_ = *static_cast<const Vec3*>(degrees.data());
    } else if (written["rotation"].is_number()) {
        written_degrees_ = Vec3(0, 0, glm::degrees(written["rotation"].number()));
    }
    for (const reflect::Field& field : type.fields) {
        if (!field.is_shown() || !field.is_state()) continue;
        const bool is_given = written.find(field.name) || (field.name == "rotation" && written_degrees_);
        if (field.role == reflect::Role::Reported && !is_given && !context_.has_game()) continue;
        Hints hints = Hints::of(field);
        if (name_ == "prefab_instance" && field.name == "prefab_id") hints.asset = "prefab";
        if (name_ == "prefab_instance" && field.name == "expanded" && !is_given) continue;
        draw_row(field.name, title_of(field.name), field.type, value[field.name], hints,
                 is_given ? Tail::Reset : Tail::None);
    }
    if (!written.is_object()) return;
    for (const auto& [key, unknown] : written.members())
        if (!type.find(key) && !type.find_migration(key))
            draw_row(key, with_icon(icon::warning, key), nullptr, unknown,
                     {key, "The component has no such field. It is kept in the file."}, Tail::Reset);
}

void ValueEditor::row(const Value& step, std::string_view title, const reflect::Type* type, const Value& value,
                      Hints hints) {
    draw_row(step, title, type, value, hints, Tail::None);
}

void ValueEditor::control(const reflect::Type& type, const Value& value, float width) {
    const WithId id(name_);
    leaf(&type, value, {}, width);
}

void ValueEditor::draw_row(const Value& step, std::string_view title, const reflect::Type* type, const Value& value,
                           Hints hints, Tail tail) {
    const WithId id(dotted({step}));
    if (!step.is_null()) path_.push_back(step);
    see_through(type, hints);
    const reflect::Type* const optional = type && type->kind == Kind::Optional ? type : nullptr;
    if (optional) type = &optional->element();
    see_through(type, hints);

    const bool folds = has_parts(type, value);
    const std::size_t size = folds ? part_count(value) : 0;
    const bool open = title_cell(title, hints, folds && size != 0, size <= 8 && path_.size() <= 2, tail);
    const float button = ImGui::GetFrameHeight() + px(1);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - button;
    if (optional) {
        bool given = !value.is_null();
        if (ImGui::Checkbox("##given", &given)) ask(given ? first_value(optional->element(), hints) : Value());
        mark_control("?");
        ImGui::SameLine(0, px(4));
    }
    const float width = std::max(px(24), right - ImGui::GetCursorScreenPos().x - px(1));
    if (optional && value.is_null()) {
        ImGui::AlignTextToFramePadding();
        label("not set", color::faint);
    } else if (folds) {
        head(*type, value, hints, width);
    } else {
        leaf(type, value, hints, width);
    }
    if (tail != Tail::None) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos({right, ImGui::GetCursorScreenPos().y});
        const bool resets = tail == Tail::Reset;
        if (icon_button("tail", resets ? icon::reset : icon::close, resets ? "Reset" : "Remove", false, color::faint))
            ask({}, resets ? EditAction::Reset : EditAction::Erase);
        mark_control(resets ? "/reset" : "/remove");
    }
    if (open) {
        ImGui::Indent(px(10));
        parts(*type, value, hints);
        ImGui::Unindent(px(10));
    }
    if (!step.is_null()) path_.pop_back();
}

bool ValueEditor::title_cell(std::string_view title, const Hints& hints, bool folds, bool starts_open, Tail tail) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(px(30), column_ - at.x), ImGui::GetFrameHeight());
    bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), starts_open);
    if (ImGui::InvisibleButton("title", size) && folds) open = !open;
    const bool is_open = open && folds;
    mark_control("/title");
    if (ImGui::IsItemVisible()) {
        const std::string shown =
            folds ? std::string(open ? icon::down : icon::right).append(title) : std::string(title);
        const WithColor tinted(ImGuiCol_Text, tail == Tail::Reset ? color::text : color::dim);
        const ImVec2 end = at + size - ImVec2(px(4), 0);
        ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), at + ImVec2(0, ImGui::GetStyle().FramePadding.y), end,
                                  end.x, shown.data(), shown.data() + shown.size(), nullptr);
    }
    if (ImGui::IsItemHovered()) tooltip(std::format("{}{}{}", dotted(path_), hints.doc.empty() ? "" : "\n", hints.doc));
    if (ImGui::BeginPopupContextItem("menu")) {
        field_menu(tail);
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, 0);
    return is_open;
}

void ValueEditor::field_menu(Tail tail) {
    if (tail == Tail::EraseOrRename) {
        label("Name", color::dim);
        if (std::string key = path_.back().string(); settled_text(key, px(200))) ask(key, EditAction::Rename);
        ImGui::Separator();
    }
    if (tail == Tail::Erase || tail == Tail::EraseOrRename) {
        if (menu_item(icon::close, "Remove")) ask({}, EditAction::Erase);
    } else if (menu_item(icon::reset, "Reset", nullptr,
                         tail == Tail::Reset || (context_.has_game() && path_.size() == 1))) {
        ask({}, EditAction::Reset);
    }
    if (menu_item(icon::copy, "Copy Path")) ImGui::SetClipboardText((name_ + '.' + dotted(path_)).c_str());
    if (extend_menu) extend_menu(dotted(path_));
}

void ValueEditor::head(const reflect::Type& type, const Value& value, const Hints& hints, float width) {
    if (type.is_choice) {
        const std::string held = value.members().empty() ? "" : value.members()[0].key;
        if (begin_choice(held, width, color::text)) {
            for (const reflect::Field& each : type.fields) {
                if (selectable_row(each.name, each.name == held) && each.name != held)
                    ask(Value::Members{{each.name, first_value(*each.type, {})}});
                if (marking()) mark("choice/" + each.name);
                tooltip(each.doc);
            }
            ImGui::EndCombo();
        }
        return mark_control();
    }
    if (type.kind == Kind::Struct && !is_bag(type)) return ImGui::Dummy({width, ImGui::GetFrameHeight()});

    const float button = ImGui::GetFrameHeight() + px(1), start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    label(part_count(value) == 0 ? "empty" : counted_text(part_count(value), "item", "items"), color::faint);
    if (type.kind == Kind::Array) return;
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + width - button));
    const bool adds = icon_button("add", icon::add, "Add an item", false, color::dim);
    mark_control("/add");
    if (adds) ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), true);
    if (adds && value.is_list()) return ask(first_value(type.element(), hints), EditAction::Append);
    if (adds) ImGui::OpenPopup("key");
    if (!ImGui::BeginPopup("key")) return;
    label(is_bag(type) ? "The component's key" : "The new item's name", color::dim);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (std::string key; settled_text(key, px(200))) {
        if (!value.find(key)) {
            ask(type.kind == Kind::Map ? first_value(type.element(), hints)
                : is_bag(type)         ? Value::object()
                                       : Value(0));
            edit->path.emplace_back(key);
        }
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void ValueEditor::parts(const reflect::Type& type, const Value& value, const Hints& hints) {
    if (!type.is_choice)
        return type.kind == Kind::Struct && !is_bag(type) ? members(type, value) : items(type, value, hints);
    const auto& [tag, held] = value.members()[0];
    const reflect::Field* const field = type.find(tag);
    if (!field || !held.is_object()) return members(type, value);
    const WithId id(tag);
    path_.emplace_back(tag);
    members(*field->type, held);
    path_.pop_back();
}

// By the value's keys rather than the type's fields, as a type may write itself in a form of its own.
void ValueEditor::members(const reflect::Type& type, const Value& value) {
    for (const auto& [key, member] : value.members()) {
        const reflect::Field* const field = type.find(key);
        draw_row(key, title_of(key), field ? field->type : type_called(key), member,
                 field ? Hints::of(*field) : Hints{key}, Tail::None);
    }
}

void ValueEditor::items(const reflect::Type& type, const Value& value, const Hints& hints) {
    const int count = static_cast<int>(part_count(value));
    const ImGuiID page_id = ImGui::GetID("page");
    const int pages = (count + items_a_page - 1) / items_a_page;
    int page = std::clamp(ImGui::GetStateStorage()->GetInt(page_id, 1), 1, std::max(pages, 1));
    if (pages > 1) {
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight());
        ImGui::SliderInt("##page", &page, 1, pages, "page %d", ImGuiSliderFlags_AlwaysClamp);
        ImGui::GetStateStorage()->SetInt(page_id, page);
    }
    for (int i = (page - 1) * items_a_page; i < std::min(count, page * items_a_page); ++i) {
        if (value.is_list()) {
            draw_row(i, std::to_string(i), &type.element(), value.items()[i], hints,
                     type.kind == Kind::List ? Tail::Erase : Tail::None);
            continue;
        }
        const auto& [key, member] = value.members()[i];
        const ComponentEntry* const held = is_bag(type) ? context_.app().catalog().find(key) : nullptr;
        draw_row(key, key,
                 type.kind == Kind::Map ? &type.element()
                 : held                 ? held->type
                                        : nullptr,
                 member, hints, Tail::EraseOrRename);
    }
}

} // namespace orrery::editor
