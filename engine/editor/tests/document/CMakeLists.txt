file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
orrery_units(sources editor_document)
orrery_test_program(editor_document_tests editor ${sources})
target_link_libraries(editor_document_tests PRIVATE orrery::editor orrery_editor_inside orrery_scene_testing)
