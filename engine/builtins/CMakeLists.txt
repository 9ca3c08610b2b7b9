orrery_module(builtins USES behaviours gameplay particles physics replay script sound ui view)

if(ORRERY_TESTS)
    orrery_tests(builtins LINK orrery_scene_testing)
    target_compile_definitions(builtins_tests PRIVATE ORRERY_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
