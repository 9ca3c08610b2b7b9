include("${CMAKE_CURRENT_LIST_DIR}/user.cmake")

# The package is outside the project, so packing must bring it in.
set(orrery "${unpacked}/bin/orrery")
run("${orrery}" new package wind)
file(WRITE "${here}/mill/project.json" [[{"packages": ["../wind"]}]])
file(WRITE "${here}/mill/main.scene"
    [[{"version": 2, "entities": [{"components": {"transform": {}, "wind_spin": {"speed": 40}}}]}]])
run("${orrery}" pack mill --out packed STATUS 1 SAYS "not built yet.*orrery build")
run("${orrery}" build mill)
run("${orrery}" pack mill --out packed --no-software-driver)
file(REMOVE_RECURSE "${here}/mill" "${here}/wind")

expect_files(packed/content PRESENT packages/wind/orrery-package.json ABSENT packages/wind/src build)
run_alone(packed/mill --headless --frames 2 --dt 0.25 --dump - SAYS "\"angle\": 20")
finish()
