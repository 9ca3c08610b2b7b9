local effects = require("effects")

-- In pixels and seconds. A tile is 16 pixels, and a full jump clears three.
local RUN_SPEED = 120
local GROUND_GRIP = 1100
local AIR_GRIP = 750
local JUMP_SPEED = 335
local BOUNCE_SPEED = 290
local GRAVITY = 1000
local FALL_LIMIT = 380
local COYOTE_TIME = 0.09
local JUMP_BUFFER = 0.12
local SHIELD_TIME = 1.5
local STUN_TIME = 0.3
local HALF_HEIGHT = 6.5

--- Above 0 the sprite is tall and thin, and below it squat. It is only for show, so it need not be in a component.
local stretch = 0

---@param hero Entity
---@param field string
---@param dt number
---@return number left
local function count_down(hero, field, dt)
    local left = math.max(0, Entity.get(hero, "Hero", field) - dt)
    Entity.set(hero, "Hero", field, left)
    return left
end

---@return boolean
local function playing()
    return Entity.get(effects.find("Hill"), "Run", "state") == "playing"
end

---@param hero Entity
---@return boolean
local function stunned(hero)
    return Entity.get(hero, "Hero", "shield") > SHIELD_TIME - STUN_TIME
end

---@return number from -1 for left to 1 for right
local function steering()
    local keys = (Input.is_action_pressed("right") and 1 or 0) - (Input.is_action_pressed("left") and 1 or 0)
    return keys ~= 0 and keys or Input.get_axis("LeftX")
end

---@param hero Entity
---@param push number the speed at which it is thrown sideways
local function hurt(hero, push)
    if Entity.get(hero, "Hero", "shield") > 0 or not playing() then return end
    Entity.set(hero, "Hero", "shield", SHIELD_TIME)
    Physics.set_velocity(hero, push, 230)
    Health.damage(hero, 1)
    effects.sound("sounds/hurt.wav")
end

---@param layer string
---@param x number
---@param y number
---@return string class, integer column, integer row
local function tile_at(layer, x, y)
    local hill = effects.find("Hill")
    local column, row = Tilemap.world_to_tile(hill, x, y)
    local tile = Tilemap.get_tile(hill, layer, column, row)
    return tile == 0 and "" or Tilemap.get_tile_info(hill, tile).class, column, row
end

---@param hero Entity
local function break_crate_above(hero)
    local x, y = Transform.get_position(hero)
    for _, side in ipairs({0, -5, 5}) do
        local class, column, row = tile_at("Ground", x + side, y + HALF_HEIGHT + 4)
        if class == "crate" then
            local hill = effects.find("Hill")
            local crate_x, crate_y = Tilemap.tile_to_world(hill, column, row)
            Tilemap.set_tile(hill, "Ground", column, row, 0)
            effects.burst(crate_x, crate_y, "#e0b074")
            effects.score(30, crate_x, crate_y)
            effects.sound("sounds/crate.wav")
            return
        end
    end
end

---@param hero Entity
local function meet_hazards(hero)
    local x, y = Transform.get_position(hero)
    -- Spikes fill the lower half of their cell.
    local class = tile_at("Hazards", x, y + 2)
    if class == "spikes" then
        hurt(hero, -70 * Entity.get(hero, "Hero", "facing"))
    elseif class == "water" then
        effects.burst(x, y + 12, "#c8f0ff")
        effects.sound("sounds/splash.wav")
        local fatal = Entity.get(hero, "health", "current") <= 1 and Entity.get(hero, "Hero", "shield") == 0
        hurt(hero, 0)
        if fatal then return end
        local checkpoint = Entity.get(hero, "Hero", "checkpoint")
        Transform.set_position(hero, checkpoint[1], checkpoint[2])
        Physics.set_velocity(hero, 0, 0)
    end
end

---@param hero Entity
function init(hero)
    local x, y = Transform.get_position(hero)
    Entity.set(hero, "Hero", "checkpoint", {x, y})
    Camera.snap(hero)
end

---@param hero Entity
---@param dt number
function fixed_update(hero, dt)
    local vx, vy = Physics.get_velocity(hero)
    local grounded = Physics.is_grounded(hero) and vy <= 0
    local in_control = playing() and not stunned(hero)
    count_down(hero, "shield", dt)

    if grounded then
        if vy < -200 then
            stretch = -0.3
            Particles.burst(effects.find("Dust"), 8)
        end
        vy = 0
        Entity.set(hero, "Hero", "coyote", COYOTE_TIME)
    elseif vy > 0 and Entity.get(hero, "character_controller", "ceiling") then
        vy = 0
        break_crate_above(hero)
    end

    local steer = in_control and steering() or 0
    local grip = stunned(hero) and 0 or (grounded and GROUND_GRIP or AIR_GRIP) * dt
    vx = vx + math.max(-grip, math.min(grip, steer * RUN_SPEED - vx))
    if steer ~= 0 then Entity.set(hero, "Hero", "facing", steer > 0 and 1 or -1) end

    if in_control and Input.is_action_just_pressed("jump") then Entity.set(hero, "Hero", "buffer", JUMP_BUFFER) end
    local coyote, buffer = count_down(hero, "coyote", dt), count_down(hero, "buffer", dt)
    if coyote > 0 and buffer > 0 then
        vy, stretch = JUMP_SPEED, 0.3
        Entity.set(hero, "Hero", "coyote", 0)
        Entity.set(hero, "Hero", "buffer", 0)
        Particles.burst(effects.find("Dust"), 5)
        effects.sound("sounds/jump.wav")
    end

    -- Letting go of the key cuts a jump short.
    local cut = vy > 0 and in_control and not Input.is_action_pressed("jump")
    Physics.set_velocity(hero, vx, math.max(-FALL_LIMIT, vy - GRAVITY * (cut and 2.2 or 1) * dt))
    Entity.set(hero, "character_controller", "drop_through", in_control and Input.is_action_pressed("down"))
    meet_hazards(hero)
end

---@param hero Entity
---@param dt number
function update(hero, dt)
    local fox = effects.find("Fox")
    local vx, vy = Physics.get_velocity(hero)
    if stunned(hero) then
        Animation.play(fox, "hurt")
    elseif Physics.is_grounded(hero) then
        Animation.play(fox, math.abs(vx) > 10 and "run" or "idle")
    else
        Animation.play(fox, vy > 0 and "jump" or "fall")
    end

    stretch = stretch * math.max(0, 1 - 10 * dt)
    Entity.set(fox, "sprite", "size", {16 * (1 - stretch) * Entity.get(hero, "Hero", "facing"), 16 * (1 + stretch)})
    local blinking = Entity.get(hero, "Hero", "shield") % 0.2 > 0.1
    Sprite.set_color(fox, 1, 1, 1, blinking and 0.3 or 1)
end

---@param hero Entity
---@param other Entity
function on_trigger(hero, other)
    if not Entity.exists(other) or not Entity.has(other, "Enemy") then return end
    local x, y = Transform.get_position(hero)
    local other_x, other_y = Transform.get_position(other)
    local vx, vy = Physics.get_velocity(hero)
    if vy < -60 and y > other_y then
        Health.damage(other, 1)
        Physics.set_velocity(hero, vx, BOUNCE_SPEED)
        stretch = 0.3
    else
        hurt(hero, x < other_x and -100 or 100)
    end
end

---@param hero Entity
function on_death(hero)
    local x, y = Transform.get_position(hero)
    effects.burst(x, y, "#f28a3c")
    Event.send("ended", hero, {won = false})
end
