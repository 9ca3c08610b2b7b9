orrery_module(gameplay USES components scene)
target_compile_options(orrery_gameplay PRIVATE -mavx2)

if(ORRERY_TESTS)
    orrery_tests(gameplay LINK orrery_scene_testing)
endif()
