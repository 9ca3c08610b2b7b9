---@param button Entity
function on_click(button)
    local scene = Entity.get(button, "Link", "scene")
    if scene == "" then
        Game.quit()
        return
    end
    Audio.play_sound("sounds/chime.wav")
    Game.set_time_scale(1) -- the game may be paused
    Scene.load(scene)
end
