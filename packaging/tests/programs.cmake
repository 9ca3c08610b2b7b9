include("${CMAKE_CURRENT_LIST_DIR}/user.cmake")

file(CREATE_LINK "${unpacked}/bin/orrery" "${here}/orrery" SYMBOLIC)
run_alone(./orrery new game first)
run_alone(./orrery run first --headless --frames 2 --size 64x48 --screenshot first.png SAYS "2 frames")
if(NOT loaded MATCHES "lib/software/[./]*libvulkan_lvp.so")
    message(FATAL_ERROR "The archive's software driver was not used:\n${loaded}")
endif()
run_alone("${unpacked}/bin/orrery-server" serve first --rate 1000 --frames 3 SAYS "3 frames")

# The editor needs the machine's Xlib.
file(GLOB xlib /usr/lib64/libX11.so.6 /usr/lib/libX11.so.6 /usr/lib/*/libX11.so.6)
if(xlib)
    run_alone("${unpacked}/bin/orrery-editor" --help SAYS "Open the editor")
endif()

run_alone(./orrery pack first --out packed SAYS "^Packed")
run_alone(packed/first --headless --frames 2 --size 64x48 --screenshot packed.png)
run("${CMAKE_COMMAND}" -E compare_files first.png packed.png)
finish()
