# The manual's figures. It is built on demand, and is no part of the tests.
add_executable(editor_timings EXCLUDE_FROM_ALL editing.cpp playing.cpp)
target_link_libraries(editor_timings PRIVATE
    orrery::editor orrery_editor_inside orrery_scene_testing GTest::gmock GTest::gtest_main)
set_target_properties(editor_timings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
orrery_warnings(editor_timings)
target_compile_definitions(editor_timings PRIVATE "ORRERY_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
