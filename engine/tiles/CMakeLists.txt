find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

orrery_module(tiles USES assets)
target_link_libraries(orrery_tiles PRIVATE pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)

if(ORRERY_TESTS)
    orrery_tests(tiles LINK orrery::gameplay orrery::view orrery_scene_testing ZLIB::ZLIB zstd::libzstd_shared)
endif()
