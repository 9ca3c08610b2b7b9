#pragma once

#include "editing/components.hpp"
#include "inspector/gesture.hpp"

namespace orrery::editor {

class ValueEditor;

/// The project's file: its settings, input actions and component definitions.
class ProjectSettingsPane {
public:
    void draw(Context& context);

private:
    enum class Section : std::uint8_t { General, Actions, Definitions };

    void draw_general(Context& context);
    void draw_action(Context& context, std::size_t index);
    void draw_key_menu(Context& context, const Value::List& keys_path, const Value& keys);
    void draw_definition(Context& context, std::size_t index);
    void draw_field(Context& context, std::size_t definition, std::size_t index, float room);
    void apply(Context& context, const ValueEditor& editor);
    void note(const Outcome& outcome);

    Section section_ = Section::General;
    Value project_;
    std::uint64_t revision_ = UINT64_MAX;
    Gesture gesture_;
    std::string refusal_, key_search_;
    /// In frames, as a new card takes a few to find its size.
    int scrolls_to_end_ = 0;
};

} // namespace orrery::editor
