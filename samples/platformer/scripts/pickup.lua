local effects = require("effects")

---@param pickup Entity
---@param hero Entity the only one whose group meets this sensor
function on_trigger(pickup, hero)
    if not Entity.exists(hero) then return end
    local x, y = Transform.get_position(pickup)
    Health.heal(hero, Entity.get(pickup, "Pickup", "heals"))
    effects.score(Entity.get(pickup, "Pickup", "points"), x, y)
    effects.sound(Entity.get(pickup, "Pickup", "sound"))
    effects.burst(x, y, "#ffd95a")
    Entity.destroy(pickup)
end
