---@param button Entity
function on_click(button)
    local scene = Entity.get(button, "Link", "scene")
    if scene == "" then return Game.quit() end
    Audio.play_sound("sounds/chime.wav")
    Game.set_time_scale(1) -- the game may be paused
    Scene.load(scene)
end
