function init(entity)
    Event.on("tick", entity)
    Audio.play_sound("sounds/fire.ogg")
end

function update(entity) Event.send("tick", entity, {count = 1}) end
