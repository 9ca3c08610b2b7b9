orrery_test_program(continuity_tests cli continuity_test.cpp)
target_link_libraries(continuity_tests PRIVATE orrery::cli orrery::builtins orrery_scene_testing orrery_window_testing)
target_include_directories(continuity_tests PRIVATE ..)
target_compile_definitions(continuity_tests PRIVATE
    "ORRERY_SAMPLES=\"${PROJECT_SOURCE_DIR}/samples\""
    "ORRERY_PROGRAM=\"$<TARGET_FILE:orrery>\"" "ORRERY_SERVER=\"$<TARGET_FILE:orrery-server>\"")
orrery_loads_packages(continuity_tests)
add_dependencies(continuity_tests orrery)
