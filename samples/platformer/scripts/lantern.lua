-- A checkpoint.
local effects = require("effects")

---@param lantern Entity
---@param hero Entity
function on_trigger(lantern, hero)
    if Entity.get(lantern, "Lantern", "lit") or not Entity.exists(hero) then return end
    local x, y = Transform.get_position(lantern)
    Entity.set(lantern, "Lantern", "lit", true)
    Entity.set(lantern, "sprite", "region", "lantern_lit")
    Entity.set(hero, "Hero", "checkpoint", {x, y + 8})
    effects.spawn("glow", x + 6, y + 21)
    effects.score(50, x + 6, y + 30)
    Audio.play_sound("sounds/chime.wav")
end
