local effects = require("effects")

function init()
    -- The music is persistent, so it is there already when the player comes back.
    if not Entity.find_by_name("Music") then Entity.spawn_prefab("music") end
    local best = Game.load_data("best")
    if type(best) == "number" then Entity.set(effects.find("Best"), "ui_text", "text", "Best score  " .. best) end
end
