-- What several scripts share: `local effects = require("effects")`.
local effects = {}

---@param prefab string
---@param x number
---@param y number
---@return Entity
function effects.spawn(prefab, x, y)
    local entity = Entity.spawn_prefab(prefab)
    Transform.set_position(entity, x, y)
    return entity
end

---@param x number
---@param y number
---@param color string in hex, without opacity
function effects.burst(x, y, color)
    local burst = effects.spawn("burst", x, y)
    Entity.set(burst, "particle_emitter", "color_start", color)
    Entity.set(burst, "particle_emitter", "color_end", color .. "00")
end

--- Plays a sound a little off its pitch, so that many in a row do not grate.
---@param clip string
function effects.sound(clip)
    Audio.play_sound(clip, 1, 0.96 + math.random() * 0.08)
end

--- Adds to the score, and shows the points where they were won.
---@param points integer
---@param x number
---@param y number
function effects.score(points, x, y)
    local hill = effects.find("Hill")
    Entity.set(hill, "Run", "score", Entity.get(hill, "Run", "score") + points)
    Entity.set(effects.spawn("points", x, y + 4), "text", "text", tostring(points))
end

--- An entity that must be there.
---@param name string
---@return Entity
function effects.find(name)
    return (assert(Entity.find_by_name(name), "the scene has no " .. name))
end

return effects
