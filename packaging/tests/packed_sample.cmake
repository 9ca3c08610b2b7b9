include("${CMAKE_CURRENT_LIST_DIR}/user.cmake")

# The shooter has scripts, sounds, images, text and a native package.
set(orrery "${BUILD}/bin/orrery")
set(shooter "${ROOT}/samples/shooter")
run("${orrery}" pack "${shooter}" --out made SAYS "^Packed [0-9]+ files, [0-9]+ MB. Players run made/mothlight\n$")
file(RENAME "${here}/made" "${here}/moved away")
file(COPY "${shooter}/win.json" DESTINATION "${here}")

set(play --headless --frames 60 --input win.json --data saves --size 160x90)
run("${orrery}" run "${shooter}" ${play} --screenshot ours.png --audio-out ours.wav --dump ours.json)
run_alone("moved away/mothlight" ${play} --screenshot theirs.png --audio-out theirs.wav --dump theirs.json)
foreach(kind IN ITEMS png wav json)
    run("${CMAKE_COMMAND}" -E compare_files ours.${kind} theirs.${kind})
endforeach()

# Nothing but the C library is the machine's.
list(FILTER loaded EXCLUDE REGEX "moved away/|/(ld-linux-x86-64|lib(c|m|mvec|dl|rt|pthread))\\.so")
if(loaded)
    message(FATAL_ERROR "The pack does not have these:\n${loaded}")
endif()

expect_files("moved away/licences" ABSENT imgui.txt
    PRESENT orrery.txt jolt-physics.txt openal-soft.txt libfreetype6.txt libstdcxx.txt quickjs.txt mesa-lavapipe.txt
        font-ttf-dejavu-sans-mono.txt font-ttf-inconsolata.txt)
# Every one of these licences disclaims a warranty, and no pointer to a licence does.
file(GLOB notices "${here}/moved away/licences/*.txt")
foreach(notice IN LISTS notices)
    file(READ "${notice}" text)
    string(TOLOWER "${text}" words)
    if(NOT words MATCHES "warrant|as.is")
        message(FATAL_ERROR "${notice} lacks its licence:\n${text}")
    endif()
endforeach()

# The Vulkan loader is told of the software driver in a list that colons separate.
file(RENAME "${here}/moved away" "${here}/Mothlight: the demo")
run_alone("Mothlight: the demo/mothlight" --headless --frames 1 --size 16x16 --screenshot small.png)
finish()
