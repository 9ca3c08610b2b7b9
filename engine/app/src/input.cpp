#include <orrery/app/app.hpp>
#include <orrery/app/input.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

namespace orrery {
namespace {

// A trigger lets go a little below where it takes hold, so that a finger that rests there does not chatter.
constexpr float trigger_press = 0.5F;
constexpr float trigger_release = 0.4F;

bool is_trigger(PadAxis axis) {
    return axis >= PadAxis::LeftTrigger;
}

void add_saturating(float& sum, float more) {
    constexpr float most = std::numeric_limits<float>::max();
    sum = std::clamp(sum + more, -most, most);
}

void check(Key key) {
    if (static_cast<std::size_t>(key) >= key_count)
        throw Error("there is no key number " + std::to_string(static_cast<int>(key)));
}

void check_screen(float width, float height) {
    for (const float side : {width, height})
        if (side < 1 || side > max_screen_side)
            throw Error("a screen's sides must be from 1 to " + std::to_string(max_screen_side) + " pixels, not " +
                        reflect::number_text(side));
}

void check_dead_zone(float share) {
    if (!(share >= 0 && share < 1))
        throw Error("the dead zone must be at least 0 and below 1, not " + reflect::number_text(share));
}

void check(const InputEvent& event) {
    check(event.key);
    if (event.kind > InputEvent::Kind::Resize || static_cast<std::size_t>(event.axis) >= pad_axis_count)
        throw Error("an input event has an unknown kind or axis");
    if (!std::isfinite(event.x) || !std::isfinite(event.y)) throw Error("an input event's numbers must be finite");
    if (event.kind == InputEvent::Kind::Resize) check_screen(event.x, event.y);
}

} // namespace

void Input::Changes::collect_for(std::uint64_t number) {
    if (std::exchange(due, number) == number) return;
    pressed = released = {};
    actions_pressed.clear();
    actions_released.clear();
    mouse = {};
    scroll = 0;
}

const Input::Changes& Input::recent() const {
    static constinit const Changes none;
    const Time& time = world_->time();
    if (time.in_fixed_step) return step_.due == time.fixed_steps ? step_ : none;
    return frame_.due == time.frame ? frame_ : none;
}

float Input::axis(PadAxis axis) const {
    const auto place = static_cast<std::size_t>(axis);
    // A stick's dead zone is round: one for each axis would pull a slight diagonal onto the other axis.
    const float value = axes_[place], across = is_trigger(axis) ? 0 : axes_[place ^ 1];
    const float length = std::sqrt(value * value + across * across);
    if (length <= dead_zone_) return 0;
    return value / length * (std::min(length, 1.0F) - dead_zone_) / (1 - dead_zone_);
}

void Input::set_dead_zone(float share) {
    check_dead_zone(share);
    dead_zone_ = share;
}

Input Input::at_rest() const {
    Input copy = *this;
    copy.down_ = {};
    copy.axes_ = {};
    copy.frame_ = copy.step_ = {};
    return copy;
}

void Input::set_screen_size(ScreenSize size) {
    check_screen(static_cast<float>(size.width), static_cast<float>(size.height));
    screen_size_ = size;
}

std::size_t Input::place_of(std::string_view action) const {
    const auto found = std::ranges::find(actions_, action, &Action::name);
    if (found != actions_.end()) return found - actions_.begin();
    std::vector<std::string_view> known;
    known.reserve(actions_.size());
    for (const Action& each : actions_) known.push_back(each.name);
    throw Error("there is no input action " + reflect::quote(action) + reflect::suggestion(action, known));
}

bool Input::down(std::string_view action) const {
    return std::ranges::any_of(keys_of(action), [this](Key key) { return down(key); });
}

bool Input::pressed(std::string_view action) const {
    return std::ranges::contains(recent().actions_pressed, place_of(action));
}

bool Input::released(std::string_view action) const {
    return std::ranges::contains(recent().actions_released, place_of(action));
}

void Input::bind(std::string_view action, std::vector<Key> keys) {
    for (const Key key : keys) check(key);
    if (!has_action(action)) actions_.push_back({.name = std::string(action)});
    actions_[place_of(action)].keys = std::move(keys);
}

bool Input::has_action(std::string_view action) const {
    return std::ranges::contains(actions_, action, &Action::name);
}

std::span<const Key> Input::keys_of(std::string_view action) const {
    return actions_[place_of(action)].keys;
}

void Input::set_key(Key key, bool is_down) {
    if (down(key) == is_down) return;
    const auto place = static_cast<std::size_t>(key);
    down_[place] = is_down;
    const auto another_held = [&](Key other) { return other != key && down(other); };
    for (Changes* changes : {&frame_, &step_}) {
        (is_down ? changes->pressed : changes->released).set(place);
        std::vector<std::size_t>& edges = is_down ? changes->actions_pressed : changes->actions_released;
        for (std::size_t i = 0; i < actions_.size(); ++i)
            if (std::ranges::contains(actions_[i].keys, key) && std::ranges::none_of(actions_[i].keys, another_held) &&
                !std::ranges::contains(edges, i))
                edges.push_back(i);
    }
}

void Input::set_axis(PadAxis axis, float value) {
    axes_[static_cast<std::size_t>(axis)] = std::clamp(value, is_trigger(axis) ? 0.0F : -1.0F, 1.0F);
    if (!is_trigger(axis)) return;
    const Key key = axis == PadAxis::LeftTrigger ? Key::PadLeftTrigger : Key::PadRightTrigger;
    set_key(key, value > (down(key) ? trigger_release : trigger_press));
}

// Called as a frame begins: the clock has counted the frame, and none of its steps.
void Input::apply(const InputEvent& event) {
    const Time& time = world_->time();
    frame_.collect_for(time.frame);
    step_.collect_for(time.fixed_steps + 1);

    using enum InputEvent::Kind;
    switch (event.kind) {
    case KeyDown:
    case KeyUp: set_key(event.key, event.kind == KeyDown); break;
    case MouseMove:
        for (Changes* changes : {&frame_, &step_}) {
            add_saturating(changes->mouse.x, event.x);
            add_saturating(changes->mouse.y, event.y);
        }
        break;
    case MousePosition: mouse_position_ = {event.x, event.y}; break;
    case Scroll:
        for (Changes* changes : {&frame_, &step_}) add_saturating(changes->scroll, event.y);
        break;
    case Axis: set_axis(event.axis, event.x); break;
    case Resize: screen_size_ = {static_cast<std::uint32_t>(event.x), static_cast<std::uint32_t>(event.y)}; break;
    case FocusGained: focused_ = true; break;
    case FocusLost:
        focused_ = false;
        axes_ = {};
        for (std::size_t i = 0; i < key_count; ++i) set_key(static_cast<Key>(i), false);
        break;
    }
}

struct Input::Saved {
    struct Edges {
        std::uint64_t due = 0;
        std::vector<Key> pressed, released;
        std::vector<std::size_t> actions_pressed, actions_released;
        Offset mouse;
        float scroll = 0;
    };

    std::vector<Key> down;
    std::array<float, pad_axis_count> axes{};
    Offset mouse_position;
    std::optional<ScreenSize> screen_size;
    bool focused = true;
    float dead_zone = 0.15F;
    std::vector<Action> actions;
    Edges frame, step;

    static void describe(reflect::Describe<Saved>& type) {
        type.restored([](Saved& saved) {
            for (const std::vector<Key>* keys :
                 {&saved.down, &saved.frame.pressed, &saved.frame.released, &saved.step.pressed, &saved.step.released})
                for (const Key key : *keys) check(key);
            for (const Action& action : saved.actions)
                for (const Key key : action.keys) check(key);
            for (const Offset offset : {saved.mouse_position, saved.frame.mouse, saved.step.mouse,
                                        Offset{saved.frame.scroll, saved.step.scroll}})
                check(InputEvent::mouse_move(offset.x, offset.y));
            for (const float axis : saved.axes) check(InputEvent::pad_axis(PadAxis::LeftX, axis));
            if (saved.screen_size) check(InputEvent::resize(*saved.screen_size));
            check_dead_zone(saved.dead_zone);
        });
    }
};

void Input::save(Saved& saved) const {
    const auto list = [](const Keys& keys) {
        std::vector<Key> listed;
        for (std::size_t i = 0, count = keys.count(); listed.size() < count; ++i)
            if (keys[i]) listed.push_back(static_cast<Key>(i));
        return listed;
    };
    const auto edges = [&](const Changes& from) -> Saved::Edges {
        return {from.due,   list(from.pressed), list(from.released), from.actions_pressed, from.actions_released,
                from.mouse, from.scroll};
    };
    saved = {list(down_), axes_,    mouse_position_, screen_size_, focused_,
             dead_zone_,  actions_, edges(frame_),   edges(step_)};
}

void Input::restore(const Saved& saved) {
    const auto set = [](const std::vector<Key>& listed) {
        Keys keys;
        for (const Key key : listed) keys.set(static_cast<std::size_t>(key));
        return keys;
    };
    const auto changes = [&](const Saved::Edges& from) -> Changes {
        return {from.due,   set(from.pressed), set(from.released), from.actions_pressed, from.actions_released,
                from.mouse, from.scroll};
    };
    down_ = set(saved.down);
    axes_ = saved.axes;
    mouse_position_ = saved.mouse_position;
    screen_size_ = saved.screen_size;
    focused_ = saved.focused;
    dead_zone_ = saved.dead_zone;
    actions_ = saved.actions;
    frame_ = changes(saved.frame);
    step_ = changes(saved.step);
}

void input(App& app) {
    World& world = app.world();
    world.name_resource<Input>("input");
    world.emplace_resource<Input>(world);
    app.event<InputEvent>("input");
    const auto apply = [&world](const InputEvent& event) {
        check(event); // it may come from a recording, or straight through the inbox
        world.resource<Input>().apply(event);
    };
    world.subscribe<InputEvent>(apply).detach();

    // A game may have got more actions since a file was saved, and will ask about them.
    const auto replaced = std::make_shared<std::vector<Input::Action>>();
    SavedState& state = SavedState::of(app);
    state.add<Input::Saved>(
        "input", [&world](Input::Saved& saved) { world.resource<Input>().save(saved); },
        [&world, replaced](const Input::Saved& saved) {
            replaced->swap(world.resource<Input>().actions_);
            world.resource<Input>().restore(saved);
        });
    state.after_restore([&world, replaced](Restored from) {
        if (from != Restored::FromFile) return;
        Input& restored = world.resource<Input>();
        for (const auto& [name, keys] : *replaced)
            if (!restored.has_action(name)) restored.bind(name, keys);
    });
}

void send_input(App& app, const InputEvent& event) {
    check(event);
    if (!app.world().try_resource<Input>()) throw Error("cannot send input: import the module orrery::input first");
    app.world().inbox().publish(event);
}

} // namespace orrery
