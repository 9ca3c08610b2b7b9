orrery_test_program(editor_window_tests editor driven_editor.cpp native_test.cpp session_test.cpp)
target_link_libraries(editor_window_tests PRIVATE orrery_scene_testing orrery_window_testing nlohmann_json::nlohmann_json)
target_compile_definitions(editor_window_tests PRIVATE "ORRERY_PROGRAM=\"$<TARGET_FILE:orrery>\""
    "ORRERY_SHOOTER=\"${PROJECT_SOURCE_DIR}/samples/shooter\"")
add_dependencies(editor_window_tests orrery)
