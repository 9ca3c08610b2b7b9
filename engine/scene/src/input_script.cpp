#include "input_names.hpp"
#include "report.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/input_script.hpp>
#include <orrery/scene/json.hpp>

#include <set>

namespace orrery {
namespace {

using reflect::Value;

constexpr std::string_view fields[] = {"frame", "focus", "down", "up", "mouse", "cursor", "scroll", "axes"};
// Far beyond any hand, and small enough that no system's sums overflow.
constexpr double largest_movement = 1e9;

class ScriptReader {
public:
    ScriptReader(const JsonDocument& document, Diagnostics& diagnostics)
        : document_(document), diagnostics_(diagnostics) {}

    std::vector<InputScript::Entry> read() {
        const Value root = document_.read(diagnostics_);
        if (!root.is_list()) {
            expected({}, R"(an input script: a list such as [{"frame": 1, "down": ["W"]}])", root);
            return {};
        }
        for (const Value& entry : root.items()) {
            ++number_;
            read_entry(entry);
        }
        return std::move(entries_);
    }

private:
    void read_entry(const Value& entry) {
        if (!entry.is_object()) return expected({}, "an object with \"frame\"", entry);
        for (const reflect::Member& member : entry.members())
            if (!std::ranges::contains(fields, member.key) && warned_.insert(member.key).second)
                report(Severity::Warning, {}, member.value,
                       "unknown field " + reflect::quote(member.key) + reflect::suggestion(member.key, fields));

        const Value& frame = entry["frame"];
        frame_ = frame.to_unsigned().value_or(0);
        if (frame.is_null())
            report(Severity::Error, {}, entry, "\"frame\" is missing");
        else if (frame_ == 0)
            expected("frame", "a whole number from 1", frame);

        // Keys go down first, so one that is in both lists is tapped.
        read_focus(entry["focus"]);
        read_keys("down", entry["down"], InputEvent::key_down);
        read_keys("up", entry["up"], InputEvent::key_up);
        read_pair("mouse", entry["mouse"], InputEvent::mouse_move);
        read_pair("cursor", entry["cursor"], InputEvent::mouse_position);
        if (const Value& scroll = entry["scroll"]; !scroll.is_null())
            add(InputEvent::scroll(number("scroll", scroll, -largest_movement, largest_movement)));
        read_axes(entry["axes"]);
    }

    void read_focus(const Value& focus) {
        if (focus.is_bool())
            add(InputEvent::focus(focus.boolean()));
        else if (!focus.is_null())
            expected("focus", "true or false", focus);
    }

    void read_keys(std::string_view field, const Value& keys, InputEvent (*event)(Key)) {
        if (keys.is_null()) return;
        if (!keys.is_list()) return expected(field, R"(a list of keys such as ["W"])", keys);
        for (const Value& name : keys.items()) {
            if (!name.is_string())
                expected(field, "a key's name in quotes", name);
            else if (const std::optional<Key> key = find_key(name.string()))
                add(event(*key));
            else
                report(Severity::Error, field, name, scene::no_such_key(name.string()));
        }
    }

    void read_pair(std::string_view field, const Value& pair, InputEvent (*event)(float, float)) {
        if (pair.is_null()) return;
        if (!pair.is_list() || pair.items().size() != 2) return expected(field, "two numbers, [x, y]", pair);
        const float x = number(field, pair.items()[0], -largest_movement, largest_movement);
        const float y = number(field, pair.items()[1], -largest_movement, largest_movement);
        add(event(x, y));
    }

    void read_axes(const Value& axes) {
        if (axes.is_null()) return;
        if (!axes.is_object()) return expected("axes", R"(an object such as {"LeftX": 0.5})", axes);
        for (const auto& [name, value] : axes.members()) {
            if (const std::optional<PadAxis> axis = find_pad_axis(name))
                add(InputEvent::pad_axis(*axis,
                                         number("axes." + name, value, *axis >= PadAxis::LeftTrigger ? 0 : -1, 1)));
            else
                report(Severity::Error, "axes", value,
                       "there is no axis " + reflect::quote(name) + reflect::suggestion(name, pad_axis_names()));
        }
    }

    float number(std::string_view field, const Value& value, double min, double max) {
        if (!value.is_number())
            expected(field, "a number", value);
        else if (value.number() >= min && value.number() <= max)
            return static_cast<float>(value.number());
        else
            expected(field, "a number from " + reflect::number_text(min) + " to " + reflect::number_text(max), value);
        return 0;
    }

    void add(const InputEvent& event) { entries_.push_back({frame_, event}); }

    void expected(std::string_view field, const std::string& what, const Value& found) {
        report(Severity::Error, field, found, "expected " + what + ", found " + reflect::summary(found));
    }

    void report(Severity severity, std::string_view field, const Value& at, std::string_view message) {
        const std::string owner = number_ == 0 ? "" : "entry " + std::to_string(number_);
        diagnostics_.push_back(document_.at(at.origin(), severity, scene::locate(owner, field, message)));
    }

    const JsonDocument& document_;
    Diagnostics& diagnostics_;
    std::vector<InputScript::Entry> entries_;
    std::set<std::string> warned_;
    std::size_t number_ = 0; ///< of the entry that is being read, from 1
    std::uint64_t frame_ = 0;
};

} // namespace

InputScript::InputScript(std::vector<Entry> entries) : entries_(std::move(entries)) {
    std::ranges::stable_sort(entries_, {}, &Entry::frame);
}

void InputScript::play(App& app) {
    const World& world = app.world();
    const Debug* const debug = world.try_resource<Debug>();
    while (sent_ < entries_.size() && entries_[sent_].frame <= world.time().frame + 1) {
        const InputEvent& event = entries_[sent_++].event;
        send_input(app, event);
        // As from a window, a movement takes the cursor along unless that is locked.
        if (event.kind == InputEvent::Kind::MouseMove && !(debug && debug->cursor_locked)) {
            cursor_ = {cursor_.x + event.x, cursor_.y + event.y};
            send_input(app, InputEvent::mouse_position(cursor_.x, cursor_.y));
        } else if (event.kind == InputEvent::Kind::MousePosition) {
            cursor_ = {event.x, event.y};
        }
    }
}

void InputScript::resume(const App& app) {
    const World& world = app.world();
    sent_ = std::ranges::upper_bound(entries_, world.time().frame, {}, &Entry::frame) - entries_.begin();
    // Entries for frame 0 are sent with the first.
    if (world.time().frame == 0) sent_ = 0;
    if (const Input* const state = world.try_resource<Input>()) cursor_ = state->mouse_position();
}

InputScript read_input_script(const JsonDocument& document, Diagnostics& diagnostics) {
    Diagnostics found;
    std::vector<InputScript::Entry> entries = ScriptReader(document, found).read();
    scene::sort_by_place(found);
    diagnostics.append_range(found);
    return has_errors(found) ? InputScript() : InputScript(std::move(entries));
}

InputScript read_input_script(const std::filesystem::path& file, Diagnostics& diagnostics) {
    const auto document = JsonDocument::open(file);
    if (document) return read_input_script(*document, diagnostics);
    diagnostics.push_back(document.error());
    return {};
}

} // namespace orrery
