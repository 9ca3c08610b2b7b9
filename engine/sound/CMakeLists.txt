orrery_module(sound USES view)

if(ORRERY_TESTS)
    orrery_tests(sound LINK orrery::gameplay orrery_scene_testing)
endif()
