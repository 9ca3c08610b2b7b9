-- The goal.
local effects = require("effects")

---@param beacon Entity
function on_trigger(beacon)
    local x, y = Transform.get_position(beacon)
    effects.spawn("fire", x, y + 44)
    effects.burst(x, y + 48, "#ffd95a")
    Entity.remove(beacon, "collider")
    Event.send("ended", beacon, {won = true})
end
