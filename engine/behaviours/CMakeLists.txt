orrery_module(behaviours USES gameplay)

if(ORRERY_TESTS)
    orrery_tests(behaviours LINK orrery_scene_testing)
    target_include_directories(behaviours_tests PRIVATE ../app/tests)
endif()
