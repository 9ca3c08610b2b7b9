-- Slimes walk by this script, and bats fly by their `oscillator`.
local effects = require("effects")

local GROUND = 1 -- its collision group

---@param enemy Entity
function fixed_update(enemy)
    local speed = Entity.get(enemy, "Enemy", "speed")
    if speed == 0 then return end

    local x, y = Transform.get_position(enemy)
    local ahead = x + (speed > 0 and 8 or -8)
    local hill = effects.find("Hill")
    local column, row = Tilemap.world_to_tile(hill, ahead, y)
    local blocked = Entity.get(enemy, "character_controller", "wall") * speed > 0
        or Tilemap.get_tile(hill, "Hazards", column, row) ~= 0
        or not Physics.raycast(ahead, y, 0, -1, 10, {groups = GROUND})
    if blocked and Physics.is_grounded(enemy) then
        speed = -speed
        Entity.set(enemy, "Enemy", "speed", speed)
    end
    Physics.set_velocity(enemy, speed, -60)
    Entity.set(enemy, "sprite", "size", {speed > 0 and 16 or -16, 16})
end

---@param enemy Entity
function on_death(enemy)
    local x, y = Transform.get_position(enemy)
    effects.score(Entity.get(enemy, "Enemy", "points"), x, y)
    effects.burst(x, y, "#b070e8")
    effects.sound("sounds/stomp.wav")
end
