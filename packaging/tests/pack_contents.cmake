include("${CMAKE_CURRENT_LIST_DIR}/user.cmake")

set(pack "${BUILD}/bin/orrery-server" pack)
function(write_scene name script)
    file(WRITE "${here}/game/${name}" "{\"entities\": [{\"components\": {\"script\": {\"source_path\": \"${script}\"}}}]}")
endfunction()
file(WRITE "${here}/game/project.json" [[{"name": "../Lib!"}]])
foreach(file IN ITEMS game/a.lua game/.git/config game/tool.cpp game/art/raw.psd game/art/notes.txt game/notes.txt
        game/work/CMakeCache.txt game/work/a.o common/b.lua)
    file(WRITE "${here}/${file}" "")
endforeach()
string(ASCII 233 latin_1_accent)
file(WRITE "${here}/game/caf${latin_1_accent}.txt" "")
file(CREATE_LINK ../common "${here}/game/linked" SYMBOLIC)
write_scene(main.scene a.lua)
file(WRITE "${here}/game/empty.scene" [[{"entities": []}]])

# Twice into the project itself: a pack replaces an earlier one, and does not hold it.
run(${pack} game --out game/out/)
file(WRITE "${here}/game/out/.itch" "")
run(${pack} game/empty.scene --out game/out --exclude *.psd --exclude /art/notes.txt --exclude game/art
    SAYS "^[^\n]*warning: --exclude \"game/art\" left nothing out[^\n]*\nPacked")
expect_files(game/out PRESENT .itch lib-game content/a.lua content/notes.txt content/linked/b.lua
    ABSENT .packing lib/software content/out content/.git content/tool.cpp content/art content/work)
run_alone(game/out/lib-game --headless --frames 1 SAYS "0 entities")

# Each refusal leaves that pack as it was.
macro(refused says)
    run(${pack} ${ARGN} STATUS 1 SAYS "${says}")
    expect_files(game/out PRESENT lib-game content/a.lua ABSENT .packing)
    expect_files(. ABSENT new)
endmacro()
refused("a.lua.*hidden, excluded or outside" game --out game/out --exclude a.lua)
refused("has b.lua, which no pack put there" game --out common)
refused("is no folder" game --out common/b.lua)
refused("holds the project itself" game/out/content --out game/out)
refused("nothing is packed" nowhere --out new)
file(WRITE "${here}/common/lone.scene" [[{"entities": []}]])
refused("is in no project" common/lone.scene --out new)

file(WRITE "${here}/game/out/content/mine.txt" "")
refused("has content/mine.txt, which no pack" game --out game/out)

file(CREATE_LINK .. "${here}/game/art/loop" SYMBOLIC)
refused("art/loop is a link to a folder that holds it" game --out new/inner)
file(REMOVE "${here}/game/art/loop")

write_scene(main.scene "${here}/common/b.lua")
refused("players would not have the script [^\n]*common/b.lua" game --out new)
write_scene(main.scene ../common/b.lua)
refused("hidden, excluded or outside" game --out new)
file(WRITE "${here}/common/b.prefab" "{}")
file(WRITE "${here}/game/main.scene"
    "{\"entities\": [{\"components\": {\"prefab_instance\": {\"prefab_id\": \"${here}/common/b.prefab\"}}}]}")
file(REMOVE "${here}/game/linked")
refused("players would not have the prefab [^\n]*common/b.prefab" game --out new)
file(WRITE "${here}/far/project.json" "{\"default_scene\": \"${here}/common/lone.scene\"}")
refused("players would not have the scene [^\n]*common/lone.scene" far --out new)
file(WRITE "${here}/game/main.scene" "{")
refused("main.scene:1.*nothing is packed" game --out new)

run(${pack} game STATUS 2 SAYS "--out is required")
finish()
