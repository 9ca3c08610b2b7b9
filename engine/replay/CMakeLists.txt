find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

orrery_module(replay USES scene)
target_link_libraries(orrery_replay PRIVATE ZLIB::ZLIB zstd::libzstd_shared)

if(ORRERY_TESTS)
    orrery_tests(replay LINK orrery_scene_testing ZLIB::ZLIB zstd::libzstd_shared)
    target_include_directories(replay_tests PRIVATE src)
    target_compile_definitions(replay_tests PRIVATE ORRERY_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures")
endif()
