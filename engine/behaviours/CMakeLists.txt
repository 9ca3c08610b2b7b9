orrery_module(behaviours USES components)

if(ORRERY_TESTS)
    orrery_tests(behaviours LINK orrery_scene_testing)
endif()
