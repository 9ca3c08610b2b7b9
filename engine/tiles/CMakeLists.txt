orrery_module(tiles USES assets)

if(ORRERY_TESTS)
    orrery_tests(tiles LINK orrery_scene_testing)
endif()
