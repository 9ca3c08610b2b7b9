find_package(zstd REQUIRED)

orrery_module(replay USES scene)
target_link_libraries(orrery_replay PRIVATE zstd::libzstd_shared)

if(ORRERY_TESTS)
    orrery_tests(replay LINK orrery_scene_testing)
endif()
