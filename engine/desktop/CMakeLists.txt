orrery_module(desktop USES audio render script window)

if(ORRERY_TESTS)
    orrery_tests(desktop LINK orrery::builtins orrery_scene_testing orrery_window_testing)
endif()
