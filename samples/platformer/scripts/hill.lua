-- Fills the map from its objects, keeps the display up to date, and ends the run.
local effects = require("effects")

local PAR_SECONDS = 90
local POINTS_A_SECOND = 10
local POINTS_A_HEART = 200

---@param name string
---@param text string
local function write(name, text)
    Entity.set(effects.find(name), "ui_text", "text", text)
end

--- An object's class in Tiled is the name of a prefab. Its properties say how that moves.
---@param object Entity
local function furnish(object)
    local class = Entity.get(object, "map_object", "class")
    local x, y = Transform.get_position(object)
    local entity = effects.spawn(class, x, y)
    local seconds = Tilemap.get_property(object, "seconds")
    if seconds then
        local reach = {Tilemap.get_property(object, "reach_x"), Tilemap.get_property(object, "reach_y")}
        Entity.set(entity, "oscillator", "amplitude", reach)
        Entity.set(entity, "oscillator", "frequency", {1 / seconds, (class == "bat" and 2 or 1) / seconds})
    end
end

---@return number
local function hearts()
    local hero = Entity.find_by_name("Hero")
    return hero and Entity.get(hero, "health", "current") or 0
end

---@param hill Entity
local function toggle_pause(hill)
    local pausing = Entity.get(hill, "Run", "state") == "playing"
    Entity.set(hill, "Run", "state", pausing and "paused" or "playing")
    Entity.set(effects.find("Menu"), "ui_element", "visible", pausing)
    write("Headline", "Paused")
    write("Summary", "Press Esc to go on")
    Game.set_time_scale(pausing and 0 or 1)
end

---@param hill Entity
function init(hill)
    for _, object in ipairs(Tilemap.get_objects(hill)) do furnish(object) end
    Event.on("ended", hill)
end

---@param hill Entity
---@param dt number
function update(hill, dt)
    local state, seconds = Entity.get(hill, "Run", "state"), Entity.get(hill, "Run", "seconds")
    if state == "playing" then Entity.set(hill, "Run", "seconds", seconds + dt) end
    if (state == "playing" or state == "paused") and Input.is_action_just_pressed("pause") then toggle_pause(hill) end

    write("Score", tostring(Entity.get(hill, "Run", "score")))
    write("Clock", string.format("%d:%02d", math.floor(seconds / 60), math.floor(seconds % 60)))
    if seconds == 0 then return end -- the hero is yet to be spawned
    for i = 1, 3 do
        Entity.set(effects.find("Heart " .. i), "ui_image", "region", i <= hearts() and "heart" or "heart_lost")
    end
end

---@param hill Entity
---@param ending {won: boolean}
function on_ended(hill, ending)
    if Entity.get(hill, "Run", "state") ~= "playing" then return end
    local score = Entity.get(hill, "Run", "score")
    if ending.won then
        local spare = math.max(0, PAR_SECONDS - Entity.get(hill, "Run", "seconds"))
        score = score + math.floor(spare) * POINTS_A_SECOND + math.floor(hearts()) * POINTS_A_HEART
    end
    Entity.set(hill, "Run", "score", score)
    Entity.set(hill, "Run", "state", ending.won and "won" or "lost")

    local best = tonumber(Game.load_data("best")) or 0
    if score > best then Game.save_data("best", score) end
    write("Headline", ending.won and "The beacon is lit!" or "Night has fallen")
    write("Summary", "Score  " .. score .. "\n" .. (score > best and "A new best!" or "Best  " .. best))
    Audio.play_sound(ending.won and "sounds/win.ogg" or "sounds/lose.ogg")
    Entity.add(hill, "timer", {duration = 1.2})
end

--- The menu waits a moment, so that a last press of jump does not click it.
function on_timer()
    Entity.set(effects.find("Menu"), "ui_element", "visible", true)
end
