orrery_module(app USES ecs reflect)

if(ORRERY_TESTS)
    orrery_tests(app)
endif()
