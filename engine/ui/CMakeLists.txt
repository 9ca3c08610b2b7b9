orrery_module(ui USES view)

if(ORRERY_TESTS)
    orrery_tests(ui LINK orrery_scene_testing)
endif()
