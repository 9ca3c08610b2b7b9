// ValueEditor's choice of a control for each value that is edited whole.
#include "document/references.hpp"
#include "document/source_file.hpp"
#include "document/values.hpp"
#include "editing/euler_memory.hpp"
#include "editing/words.hpp"
#include "inspector/controls.hpp"
#include "inspector/pickers.hpp"
#include "inspector/value_editor.hpp"
#include "widgets/widgets.hpp"

#include <orrery/scene/json.hpp>

#include <imgui_stdlib.h>

#include <algorithm>
#include <numbers>

namespace orrery::editor {
namespace {

bool is_numbers(const Value& value, std::size_t count) {
    return value.is_list() && value.items().size() == count && std::ranges::all_of(value.items(), &Value::is_number);
}

float float_at(const Value& list, std::size_t index) {
    return static_cast<float>(list.items()[index].number());
}

/// Reflection has no word for an angle, but a field's doc gives its unit.
NumberStyle style_for(const ValueEditor::Hints& hints) {
    NumberStyle style{hints.range};
    const bool in_radians = matches_search(hints.doc, "radians");
    if (!in_radians && !hints.doc.starts_with("Degrees") && !hints.doc.contains("in degrees")) return style;
    if (hints.doc.contains("a pixel")) return style;
    style.scale = in_radians ? 180 / std::numbers::pi : 1;
    style.unit = hints.doc.contains("a second") ? "°/s" : "°";
    style.speed = 1;
    return style;
}

/// Calls `cell(index, width)` for each of so many controls on one line.
template <class Cell>
void side_by_side(int count, float width, Cell cell) {
    const float gap = px(3),
                each = std::floor((width - gap * static_cast<float>(count - 1)) / static_cast<float>(count));
    for (int i = 0; i < count; ++i) {
        const WithId id(i);
        if (i != 0) ImGui::SameLine(0, gap);
        cell(i, std::max(each, 1.0F));
    }
}

} // namespace

void ValueEditor::leaf(const reflect::Type* type, const Value& value, const Hints& hints, float width) {
    using reflect::Kind;
    const Kind kind = type ? type->kind : Kind::Any;
    if (kind == Kind::Vector && is_numbers(value, type->count)) return vector(*type, value, hints, width);
    if (kind == Kind::Quaternion && is_numbers(value, 4)) return rotation(value, width);

    if (type == &reflect::type_of<Color>() && is_numbers(value, 4)) {
        Color color{float_at(value, 0), float_at(value, 1), float_at(value, 2), float_at(value, 3)};
        if (color_control(color, width)) {
            ask(Value::List{color.r, color.g, color.b, color.a});
            edit->as_text = hex_of(color);
        }
    } else if (kind == Kind::Entity || linked_node(value) != NodeId::None) {
        if (Value reference = value; entity_control(context_, reference, width)) ask(std::move(reference));
    } else if (value.is_bool()) {
        if (bool on = value.boolean(); ImGui::Checkbox("##on", &on)) ask(on);
    } else if (value.is_number()) {
        number(kind == Kind::Integer || kind == Kind::Float ? *type : reflect::type_of<double>(), value, hints, width);
    } else if (kind == Kind::Enum && value.is_string()) {
        if (std::string name = value.string(); enum_control(*type, name, width)) ask(name);
    } else if (kind == Kind::String && value.is_string()) {
        text(value, hints, width);
    } else {
        untyped(value, width);
    }
    mark_control();
}

void ValueEditor::number(const reflect::Type& type, const Value& value, const Hints& hints, float width, int axis) {
    NumberStyle style = style_for(hints);
    style.axis = axis;
    if (type.kind == reflect::Kind::Float) {
        if (double real = value.number(); number_control(real, style, width))
            ask(type.size == sizeof(float) ? Value(static_cast<float>(real)) : Value(real));
        return;
    }
    const double values = std::ldexp(1, 8 * static_cast<int>(type.size) - type.is_signed);
    style.range = {std::max(style.range.min, type.is_signed ? -values : 0), std::min(style.range.max, values - 1)};
    if (std::int64_t whole = value.to_signed().value_or(INT64_MAX); integer_control(whole, style, width)) ask(whole);
}

void ValueEditor::vector(const reflect::Type& type, const Value& value, const Hints& hints, float width) {
    side_by_side(static_cast<int>(type.count), width, [&](int axis, float each) {
        path_.emplace_back(axis);
        number(type.element(), value.items()[axis], hints, each, std::min(axis, 3));
        mark_control();
        path_.pop_back();
    });
}

void ValueEditor::rotation(const Value& value, float width) {
    static std::unordered_map<ImGuiID, EulerMemory> memories;
    if (memories.size() > 1000) memories.clear();
    EulerMemory& memory = memories[ImGui::GetID("angles")];
    const Quat present(float_at(value, 3), float_at(value, 0), float_at(value, 1), float_at(value, 2));
    if (written_degrees_ && EulerMemory::describes(*written_degrees_, present)) memory.enter(*written_degrees_);
    Vec3 degrees = memory.shown(present);
    side_by_side(3, width, [&](int axis, float each) {
        double angle = degrees[axis] + 0.F;
        if (number_control(angle, {.range = {-1e6, 1e6}, .unit = "°", .speed = 1, .axis = axis}, each)) {
            degrees[axis] = static_cast<float>(angle);
            const Quat turn = memory.enter(degrees);
            ask(Value::List{turn.x, turn.y, turn.z, turn.w});
            edit->degrees = degrees;
        }
        mark_control(std::format(".{}", axis));
    });
}

void ValueEditor::text(const Value& value, const Hints& hints, float width) {
    std::string typed = value.string();
    bool changed = false;
    if (!hints.asset.empty() && hints.asset != "target") {
        changed = asset_control(context_, typed, hints.asset, width);
    } else if (hints.key == "text" || typed.contains('\n')) {
        const auto lines = static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(typed, '\n') + 1, 2, 8));
        changed = ImGui::InputTextMultiline(
            "##lines", &typed, {width, lines * ImGui::GetFontSize() + 2 * ImGui::GetStyle().FramePadding.y});
    } else {
        changed = settled_text(typed, width);
    }
    if (changed) ask(std::move(typed));
}

void ValueEditor::untyped(const Value& value, float width) {
    const WithDisabled holds_links(has_links(value));
    const WithFont mono(Face::Mono);
    std::string typed = has_links(value) ? reflect::summary(value) : to_json(value, 0);
    if (!settled_text(typed, width)) return;
    // What is no JSON was meant as text.
    Value read = read_json(typed, {}).value_or(Value(typed));
    forget_origins(read);
    ask(std::move(read));
}

} // namespace orrery::editor
