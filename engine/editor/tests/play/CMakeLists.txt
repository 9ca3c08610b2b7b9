file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/session_test\\.cpp$")
orrery_units(sources editor_play)
orrery_test_program(editor_play_tests editor ${sources})
target_link_libraries(editor_play_tests PRIVATE orrery::editor orrery_editor_inside)

# The game's thread, from its own sources, so that ThreadSanitizer need build neither the panes nor the renderer.
file(GLOB sources CONFIGURE_DEPENDS ../../src/play/*.cpp)
orrery_units(sources editor_game_thread)
orrery_test_program(editor_thread_tests threads session_test.cpp ${sources})
add_dependencies(thread_tests editor_thread_tests)
target_link_libraries(editor_thread_tests PRIVATE orrery::builtins)
target_include_directories(editor_thread_tests PRIVATE ../../src)

foreach(program IN ITEMS editor_play_tests editor_thread_tests)
    target_link_libraries(${program} PRIVATE orrery_scene_testing)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/engine/app/tests)
    target_compile_definitions(${program} PRIVATE "ORRERY_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
endforeach()
