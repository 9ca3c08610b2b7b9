file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
orrery_units(sources editor_document)
orrery_test_program(editor_document_tests editor ${sources})
target_link_libraries(editor_document_tests PRIVATE orrery::editor orrery_editor_inside orrery_scene_testing)

add_executable(editor_timings EXCLUDE_FROM_ALL timings.cpp)
target_link_libraries(editor_timings PRIVATE
    orrery::editor orrery_editor_inside orrery_scene_testing GTest::gmock GTest::gtest_main)
set_target_properties(editor_timings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
orrery_warnings(editor_timings)
