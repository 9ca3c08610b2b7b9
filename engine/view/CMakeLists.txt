orrery_module(view USES tiles)

if(ORRERY_TESTS)
    orrery_tests(view LINK orrery::gameplay orrery::physics orrery_scene_testing)
endif()
