orrery_module(ui USES view)

if(ORRERY_TESTS)
    orrery_tests(ui LINK orrery::render orrery_scene_testing)
    target_include_directories(ui_tests PRIVATE ../app/tests ../render/tests)
endif()
