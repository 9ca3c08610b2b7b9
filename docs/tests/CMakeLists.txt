file(GLOB sources CONFIGURE_DEPENDS *.cpp)
orrery_units(sources manual)
orrery_test_program(manual_tests manual ${sources})
target_link_libraries(manual_tests PRIVATE orrery::scene orrery_scene_testing)
cmake_path(GET CMAKE_COMMAND PARENT_PATH tools)
target_compile_definitions(manual_tests PRIVATE ORRERY_ROOT="${PROJECT_SOURCE_DIR}" ORRERY_BUILD="${PROJECT_BINARY_DIR}"
    ORRERY_PATH="$<TARGET_FILE_DIR:orrery>:${tools}")
add_dependencies(manual_tests orrery)
