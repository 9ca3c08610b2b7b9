orrery_module(gameplay USES components scene)

if(ORRERY_TESTS)
    orrery_tests(gameplay LINK orrery_scene_testing)
endif()
