#include <orrery/app/script_api.hpp>
#include <orrery/components.hpp>
#include <orrery/components/sprite_animator.hpp>
#include <orrery/gameplay/commands.hpp>
#include <orrery/gameplay/timer_finished.hpp>
#include <orrery/reflect/text.hpp>

#include <ranges>

namespace orrery {
namespace {

// A timer of a nanosecond would otherwise hold a frame for seconds.
constexpr std::uint32_t most_timer_calls = 10'000;

void ask(World& world, const HealthRequest& request) {
    if (!world.has<Health>(request.target)) throw Error(world.describe(request.target) + " has no health");
    world.publish(request);
}

void damage(ScriptCall& call, Entity entity, float amount, AnyEntity source) {
    ask(call.world(), HealthRequest::damage(entity, amount, source.entity ? source.entity : call.caller()));
}

void play(World& world, Entity entity, const std::string& clip, std::optional<bool> restart) {
    const auto& animator = world.get<const SpriteAnimator>(entity);
    if (!animator.clips.contains(clip)) {
        const auto known = std::views::keys(animator.clips) | std::ranges::to<std::vector<std::string_view>>();
        throw Error(world.describe(entity) + " has no clip " + reflect::quote(clip) + reflect::suggestion(clip, known));
    }
    if (animator.playing != clip) world.get<SpriteAnimator>(entity).playing = clip;
    if (restart.value_or(false)) world.get<SpriteAnimator>(entity).restart();
}

/// One with Contacts of its own gets an event of its own.
template <class Contact>
void tell_both(const Contact& contact, Raise<Entity>& raise) {
    const bool other_reports = raise.world().template has<Contacts>(contact.other);
    raise(contact.entity, contact.other);
    if (!other_reports) raise(contact.other, contact.entity);
}

} // namespace

void gameplay_commands(App& app) {
    ScriptApi& api = ScriptApi::of(app);
    api.command("Health", "damage", {"entity", "amount", "source"},
                "Lowers its health later in this frame. The killer is the source, or else the script's own entity.",
                damage);
    api.command("Health", "heal", {"entity", "amount"}, "Raises its health later in this frame, unless that is 0.",
                [](World& world, Entity entity, float amount) { ask(world, HealthRequest::heal(entity, amount)); });
    api.command("Health", "respawn", {"entity"}, "Brings it back at full health, at its `respawn` position if any.",
                [](World& world, Entity entity) { ask(world, HealthRequest::respawn(entity)); });
    api.request("health", "Health.damage, Health.heal or Health.respawn");
    api.command("Animation", "play", {"entity", "clip", "restart"},
                "Plays a clip of its `sprite_animator`. One that is playing already goes on, unless told to restart.",
                play);

    api.callback("on_timer", {}, "Its `timer` finished: once for each time, and 10,000 times a frame at most.",
                 [](const TimerFinished& event, Raise<>& raise) {
                     for (std::uint32_t i = 0; i < std::min(event.times, most_timer_calls); ++i) raise(event.entity);
                 });
    api.callback("on_trigger", {"other"}, "It began to overlap another, and either is a sensor or has `contacts`.",
                 tell_both<ContactBegan>);
    api.callback("on_trigger_exit", {"other"}, "That overlap is over. The other may have been despawned.",
                 tell_both<ContactEnded>);
    api.callback("on_hit", {"other", "damage"}, "The other's `attack` hit its `defense`.",
                 [](const Hit& hit, Raise<Entity, float>& raise) { raise(hit.defender, hit.attacker, hit.damage); });
    api.callback("on_strike", {"other", "damage"}, "Its `attack` hit the other's `defense`.",
                 [](const Hit& hit, Raise<Entity, float>& raise) { raise(hit.attacker, hit.defender, hit.damage); });
    api.callback("on_death", {"killer"}, "Its health reached 0. The killer may have been despawned.",
                 [](const Died& died, Raise<std::optional<Entity>>& raise) { raise(died.entity, died.killer); });
    api.callback("on_animation_end", {"clip"}, "A clip of its `sprite_animator` ended, or wrapped.",
                 [](const ClipEnded& ended, Raise<std::string>& raise) { raise(ended.entity, ended.clip); });
}

} // namespace orrery
