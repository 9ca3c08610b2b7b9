#include "tween_target.hpp"

#include <orrery/app/log.hpp>
#include <orrery/behaviours.hpp>
#include <orrery/components/seconds.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/scene_decoder.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace orrery {
namespace {

using reflect::quote;

void advance(Entity entity, Tween& tween, Dt dt, Publish<TweenEnded> ended, Commands<> commands) {
    const double duration = tween.duration;
    double elapsed = load_seconds(tween.elapsed, tween.carry);
    tween.due = !tween.finished || elapsed < duration;
    if (!tween.due) return;
    tween.finished = false;
    elapsed += dt.seconds;

    if (const double reach = elapsed + seconds_slack(elapsed, dt.seconds); reach >= duration) {
        const bool repeats = tween.on_complete == OnComplete::Loop || tween.on_complete == OnComplete::PingPong;
        if (repeats && duration > 0) {
            const double laps = std::floor(reach / duration);
            elapsed = std::clamp(elapsed - laps * duration, 0.0, duration);
            if (tween.on_complete == OnComplete::PingPong && std::fmod(laps, 2) != 0) tween.reversed = !tween.reversed;
        } else {
            elapsed = duration;
            tween.finished = true;
        }
        ended({entity});
        if (tween.on_complete == OnComplete::Despawn) commands.despawn(entity);
    }
    store_seconds(elapsed, tween.elapsed, tween.carry);
}

double value_of(const Tween& tween) {
    const double time = tween.finished ? 1 : load_seconds(tween.elapsed, tween.carry) / tween.duration;
    const double way = eased(tween.ease, time);
    return tween.reversed ? std::lerp(tween.to, tween.from, way) : std::lerp(tween.from, tween.to, way);
}

/// Spares a frame the parsing of each text, and the log a warning in every frame. It decides nothing.
struct KnownTarget {
    std::expected<TweenTarget, std::string> parsed;
    bool warned = false;
};
using KnownTargets = std::map<std::string, KnownTarget, std::less<>>;

void write_targets(World& world, const Catalog& catalog, KnownTargets& known) {
    for (const auto [entity, tween] : world.query<Entity, const Tween>()) {
        if (!tween.due) continue;
        auto found = known.find(tween.target);
        if (found == known.end()) found = known.emplace(tween.target, TweenTarget::parse(catalog, tween.target)).first;
        auto& [target, warned] = found->second;
        const std::string fault = target ? target->set(world, entity, value_of(tween)) : target.error();
        if (!fault.empty() && !std::exchange(warned, true))
            log::warning("the tween of {} cannot set {}: {}", world.describe(entity), quote(tween.target), fault);
    }
}

void load_tween(Tween& tween, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Tween>(), &tween, value);
    SceneDecoder* const scene = SceneDecoder::of(decoder);
    if (!scene || !value["target"].is_string()) return;
    const auto target = TweenTarget::parse(scene->catalog(), tween.target);
    if (target) return;
    // A scene may hold components that this program does not know, and so may a path.
    const std::size_t dot = tween.target.find('.');
    const std::string message = "cannot set " + quote(tween.target) + ": " + target.error();
    if (dot != std::string::npos && !scene->catalog().find(tween.target.substr(0, dot)))
        decoder.warning(value["target"], message);
    else
        decoder.error(value["target"], message);
}

} // namespace

void Tween::describe(reflect::Describe<Tween>& type) {
    type.category("Behaviours").doc("Takes one number of the entity's components from one value to another.");
    type.field(&Tween::target)
        .doc("A path such as point_light.radius; or PositionX, PositionY, PositionZ, Rotation, Scale, ScaleX, ScaleY, "
             "ScaleZ or Opacity.");
    type.field(&Tween::from).doc("The value at the start.");
    type.field(&Tween::to).doc("The value at the end.");
    type.field(&Tween::duration).range(0).doc("Seconds, one way. With 0 it goes straight to the end and stops.");
    type.field(&Tween::elapsed).doc("Seconds. Below 0, it waits at the start for so long.");
    type.field(&Tween::ease).doc("How it speeds up and slows down.");
    type.field(&Tween::on_complete).doc("What happens at the end.");
    type.field(&Tween::reversed).reported().doc("While a PingPong is on its way back.");
    type.field(&Tween::finished).reported().doc("Once it has stopped. It then leaves its target alone.");
    type.field(&Tween::due).hidden();
    type.field(&Tween::carry).hidden();
    type.load([](auto&... arguments) { load_tween(arguments...); });
}

void tween_system(App& app) {
    app.import(core_components).component<Tween>("tween");
    app.event<TweenEnded>("tween_ended");
    app.system<advance>("Tween").multi_threaded();
    app.system("TweenWrite",
               [&catalog = app.catalog(), known = KnownTargets(), types = std::size_t{0}](World& world) mutable {
                   if (std::exchange(types, catalog.components().size()) != catalog.components().size()) known.clear();
                   write_targets(world, catalog, known);
               });
}

} // namespace orrery
