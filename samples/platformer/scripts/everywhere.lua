-- On the persistent entity that plays the music, so it works in every scene.
function init()
    Audio.set_volume(0.7) -- leaves room for several sounds over the music
end

function update()
    if Input.is_action_just_pressed("fullscreen") then Game.set_fullscreen(not Game.is_fullscreen()) end
end
