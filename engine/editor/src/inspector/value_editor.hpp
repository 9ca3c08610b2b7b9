#pragma once

#include "context.hpp"
#include "editing/value_edit.hpp"

#include <orrery/reflect/type.hpp>

namespace orrery::editor {

/// Draws, for one frame, the controls that reflection says a value should have. It changes nothing: what the user
/// asked for is left in `edit`.
class ValueEditor {
public:
    /// What the field that holds a value says of it.
    struct Hints {
        std::string_view key;
        std::string_view doc;
        std::string_view asset;
        reflect::Range range;

        static Hints of(const reflect::Field& field) { return {field.name, field.doc, field.asset, field.range}; }
    };

    /// Controls are marked `field/NAME.PATH`. `base` leads every path.
    ValueEditor(Context& context, std::string name, Value::List base = {});

    /// A row for each field of a component. Those that `written` gives can be reset.
    void component(const reflect::Type& type, const Value& value, const Value& written);
    /// A labelled row for what is at `step`, and more below it for the parts of that. With no type, it goes by the
    /// value.
    void row(const Value& step, std::string_view title, const reflect::Type* type, const Value& value, Hints hints);

    /// The control alone, for a value that is edited whole.
    void control(const reflect::Type& type, const Value& value, float width);

    std::optional<ValueEdit> edit;
    /// Adds to the menu of the field with that dotted path.
    std::function<void(std::string_view path)> extend_menu;

private:
    enum class Tail : std::uint8_t { None, Reset, Erase, EraseOrRename };

    void draw_row(const Value& step, std::string_view title, const reflect::Type* type, const Value& value, Hints hints,
                  Tail tail);
    bool title_cell(std::string_view title, const Hints& hints, bool folds, bool starts_open, Tail tail);
    void field_menu(Tail tail);
    void head(const reflect::Type& type, const Value& value, const Hints& hints, float width);
    void parts(const reflect::Type& type, const Value& value, const Hints& hints);
    void members(const reflect::Type& type, const Value& value);
    void items(const reflect::Type& type, const Value& value, const Hints& hints);

    // In leaf_controls.cpp
    void leaf(const reflect::Type* type, const Value& value, const Hints& hints, float width);
    void number(const reflect::Type& type, const Value& value, const Hints& hints, float width, int axis = -1);
    void vector(const reflect::Type& type, const Value& value, const Hints& hints, float width);
    void rotation(const Value& value, float width);
    void text(const Value& value, const Hints& hints, float width);
    void untyped(const Value& value, float width);

    void ask(Value value, ValueEdit::Action action = ValueEdit::Action::Set);
    void mark_control(std::string_view suffix = {}) const;

    Context& context_;
    std::string name_;
    Value::List path_;
    /// The angles as the file has them, if it does.
    std::optional<glm::vec3> written_degrees_;
    /// Where controls start, on the screen.
    float column_;
};

} // namespace orrery::editor
