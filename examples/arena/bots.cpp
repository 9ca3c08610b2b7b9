#include "bots.hpp"

#include <glm/geometric.hpp>

namespace arena {
namespace {

using namespace orrery;

constexpr float shot_speed = 300, shot_seconds = 0.8F;

Vec3 within(Random& random, float half_size) {
    return {random.between(-half_size, half_size), random.between(-half_size, half_size), 0};
}

Vec3 direction(Vec3 vector) {
    return length(vector) > 1e-6F ? normalize(vector) : Vec3(1, 0, 0);
}

void admit(Events<Join> joins, Res<const Field> field, Random random, Commands<> commands) {
    for (const Join& join : joins) {
        // Drawn one by one: the order in which a call's arguments are worked out is the compiler's choice.
        const Vec3 home = within(random, field->half_size);
        const char* const ship = ships[random.below(ships.size())];
        commands.spawn(Avatar{join.player, ship}, Bot{}, Team{join.team}, Transform{.position = home});
    }
}

// A prefab knows no player, so each new ship gets its team and its home here.
void outfit(Tracked<const PilotedBy> piloted, SubWorld<const Team, const Transform, Respawn, Helm, Gun> world,
            RandomStreams streams, Commands<> commands) {
    for (const auto [ship, pilot] : piloted.added()) {
        if (!world.alive(pilot.avatar)) continue;
        Random random = streams.of(ship);
        commands.set(ship, world.get<const Team>(pilot.avatar));
        world.get<Respawn>(ship).position = world.get<const Transform>(pilot.avatar).position;
        world.get<Helm>(ship).heading = direction(within(random, 1));
        world.get<Gun>(ship).cooldown = random.unit();
    }
}

void steer(Helm& helm, Velocity& velocity, const Transform& transform, const Dead* dead,
           SubWorld<const Transform, const Dead> world, Res<const Field> field, Random random, Dt dt) {
    if (helm.target && (dead || !world.alive(helm.target) || world.has<Dead>(helm.target))) helm.target = {};

    const Vec3 place = transform.position;
    Vec3 wish = within(random, 1);
    if (std::max(std::abs(place.x), std::abs(place.y)) > field->half_size)
        wish = -place;
    else if (helm.target)
        wish = world.get<const Transform>(helm.target).position - place;
    helm.heading = direction(helm.heading + direction(wish) * helm.agility * dt);

    const Vec3 course = dead ? Vec3(0) : helm.heading * helm.speed;
    velocity = {course.x, course.y};
}

void fire(Gun& gun, const Helm& helm, const Transform& transform, const Team& team, const PilotedBy& pilot,
          Without<Dead>, Dt dt, Commands<> commands) {
    gun.cooldown -= dt;
    if (gun.cooldown > 0) return;
    gun.cooldown = gun.reload;
    const Vec3 course = helm.heading * shot_speed;
    commands.spawn(Transform{.position = transform.position}, Velocity{course.x, course.y}, Lifetime{shot_seconds},
                   CollisionShape{1}, Attack{.damage = gun.damage, .source = pilot.avatar}, team);
}

void strike_back(Events<Hit> hits, SubWorld<Helm, const Piloting> world) {
    for (const Hit& hit : hits)
        if (const Piloting* shooter = world.try_get<const Piloting>(hit.source))
            world.get<Helm>(hit.defender).target = shooter->ship;
}

void credit(Events<Died> deaths, SubWorld<Bot> world) {
    for (const Died& death : deaths)
        if (Bot* killer = world.try_get<Bot>(death.killer)) ++killer->kills;
}

// After each life, a bot may give up or try another ship.
void reconsider(Events<Respawned> returns, SubWorld<const PilotedBy, Avatar> world, RandomStreams streams,
                Publish<ShipChanged> changed, Commands<> commands) {
    for (const auto [ship] : returns) {
        Random random = streams.of(ship);
        const Entity player = world.get<const PilotedBy>(ship).avatar;
        const char* const wanted = ships[random.below(ships.size())];
        if (random.chance(0.05)) {
            commands.despawn(player);
        } else if (random.chance(0.5) && world.get<const Avatar>(player).ship != wanted) {
            world.get<Avatar>(player).ship = wanted;
            changed({player});
        }
    }
}

} // namespace

void bots(App& app) {
    app.import(gameplay);
    app.resource<Field>("field");
    app.component<Bot>("bot");
    app.component<Helm>("helm");
    app.component<Gun>("gun");
    app.event<Join>("join");
    app.event<ShipChanged>("ship_changed");

    app.system<admit>("Admit").phase(OnLoad);
    app.system<outfit>("Outfit");
    app.system<steer>("Steer").multi_threaded();
    app.system<fire>("Fire").multi_threaded();
    app.system<strike_back>("StrikeBack").phase(OnValidate);
    app.system<credit>("Credit").phase(PostUpdate);
    app.system<reconsider>("Reconsider").phase(PostUpdate);
}

} // namespace arena
