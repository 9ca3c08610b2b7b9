orrery_module(desktop USES audio render window)

if(ORRERY_TESTS)
    orrery_tests(desktop LINK orrery_window_testing)
endif()
