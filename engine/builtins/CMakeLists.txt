orrery_module(builtins USES behaviours gameplay particles physics replay script sound ui view)

if(ORRERY_TESTS)
    orrery_tests(builtins)
endif()
