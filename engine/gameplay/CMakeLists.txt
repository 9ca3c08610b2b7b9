orrery_module(gameplay USES components)

if(ORRERY_TESTS)
    orrery_tests(gameplay)
endif()
