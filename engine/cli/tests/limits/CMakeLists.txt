find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
orrery_units(sources limits)
orrery_test_program(limits_tests cli ${sources})
target_link_libraries(limits_tests PRIVATE
    orrery_scene_testing orrery_window_testing ZLIB::ZLIB zstd::libzstd_shared)
target_compile_definitions(limits_tests PRIVATE "ORRERY_PROGRAM=\"$<TARGET_FILE:orrery>\"")
add_dependencies(limits_tests orrery)
