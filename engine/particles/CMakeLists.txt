orrery_module(particles USES view)

if(ORRERY_TESTS)
    orrery_tests(particles LINK orrery_scene_testing)
endif()
