#include <orrery/app/app.hpp>
#include <orrery/components.hpp>

namespace orrery {

void Health::describe(reflect::Describe<Health>& type) {
    type.category("Gameplay").doc("Changed only by requests for damage, healing and respawn. At 0 the entity dies.");
    type.field(&Health::current).range(0).doc("Kept within 0 and max.");
    type.field(&Health::max).range(0).doc("What healing stops at, and a respawn restores.");
    type.field(&Health::killer).hidden();
}

void CollisionShape::describe(reflect::Describe<CollisionShape>& type) {
    type.category("Gameplay").doc("A sphere for hits and contacts, tested along the frame's whole path.");
    type.field(&CollisionShape::radius).range(0).doc("In world units, whatever the scale.");
}

void Contacts::describe(reflect::Describe<Contacts>& type) {
    type.category("Gameplay").doc("Publishes an event when the shape begins or ceases to touch another.");
    type.field(&Contacts::touching).reported().doc("At the end of the frame.");
}

void Attack::describe(reflect::Describe<Attack>& type) {
    type.category("Gameplay").doc("Hits each defender that the shape begins to touch.");
    type.field(&Attack::damage).range(0).doc("Before armor.");
    type.field(&Attack::despawn_on_hit).doc("If so, it hits only the first defender on its path.");
    type.field(&Attack::source).doc("Who fired it: never hit by it, and named as the killer.");
    type.field(&Attack::touching).hidden();
}

void Defense::describe(reflect::Describe<Defense>& type) {
    type.category("Gameplay").doc("Lets attacks hit the shape.");
    type.field(&Defense::armor).range(0).doc("Taken from each hit's damage, down to 0.");
}

void Team::describe(reflect::Describe<Team>& type) {
    type.category("Gameplay").doc("Members of one team do not hit each other.");
    type.field(&Team::id).doc("Any whole number.");
}

void Dead::describe(reflect::Describe<Dead>& type) {
    type.category("Gameplay").doc("Given at health 0. The shape touches nothing until the entity respawns.");
    type.field(&Dead::elapsed).range(0).hidden();
}

void Respawn::describe(reflect::Describe<Respawn>& type) {
    type.category("Gameplay").doc("Brings the entity back at full health. Without it, a dead entity is despawned.");
    type.field(&Respawn::delay).range(0).doc("Seconds from its death.");
    type.field(&Respawn::position).doc("Where, in its parent. With two numbers, z is 0.");
}

void combat_components(App& app) {
    app.import(core_components);
    app.component<Health>("health");
    app.component<CollisionShape>("collision_shape");
    app.component<Sweep>("sweep", Visibility::Internal);
    app.component<Contacts>("contacts");
    app.component<Attack>("attack");
    app.component<Defense>("defense");
    app.component<Team>("team");
    app.component<Dead>("dead");
    app.component<Respawn>("respawn");

    app.event<ContactBegan>("contact_began");
    app.event<ContactEnded>("contact_ended");
    app.event<Hit>("hit");
    app.event<HealthRequest>("health_request");
    app.event<Died>("died");
    app.event<Respawned>("respawned");
}

} // namespace orrery
