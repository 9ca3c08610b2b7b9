orrery_test_program(history_tests cli history_test.cpp)
target_link_libraries(history_tests PRIVATE orrery::cli orrery::builtins orrery_scene_testing orrery_window_testing)
target_include_directories(history_tests PRIVATE ..)
target_compile_definitions(history_tests PRIVATE
    "ORRERY_SAMPLES=\"${PROJECT_SOURCE_DIR}/samples\""
    "ORRERY_PROGRAM=\"$<TARGET_FILE:orrery>\"" "ORRERY_SERVER=\"$<TARGET_FILE:orrery-server>\"")
orrery_loads_packages(history_tests)
add_dependencies(history_tests orrery)
