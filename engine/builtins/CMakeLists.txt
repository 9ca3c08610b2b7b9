orrery_module(builtins USES gameplay physics view)

if(ORRERY_TESTS)
    orrery_tests(builtins)
endif()
