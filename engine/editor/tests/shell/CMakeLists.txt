file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
orrery_units(sources editor_shell)
orrery_test_program(editor_shell_tests editor ${sources})
target_link_libraries(editor_shell_tests PRIVATE
    orrery::editor orrery_editor_inside orrery_scene_testing orrery_window_testing)
target_compile_definitions(editor_shell_tests PRIVATE ORRERY_PROGRAM="$<TARGET_FILE:orrery>")
add_dependencies(editor_shell_tests orrery)
