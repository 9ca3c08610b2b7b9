orrery_module(reflect STANDARD 20)

if(ORRERY_TESTS)
    orrery_tests(reflect)
    orrery_misuse_tests(reflect tests/misuse.cpp)
endif()
