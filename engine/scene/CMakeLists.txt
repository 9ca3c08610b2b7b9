find_package(Iconv REQUIRED)
find_package(simdjson REQUIRED)

orrery_module(scene USES components)
target_link_libraries(orrery_scene PRIVATE Iconv::Iconv simdjson::simdjson ${CMAKE_DL_LIBS})

if(ORRERY_TESTS)
    # Lends tests/scratch.hpp to the tests of higher modules.
    add_library(orrery_scene_testing INTERFACE)
    target_include_directories(orrery_scene_testing INTERFACE tests)
    orrery_tests(scene LINK orrery::behaviours)
endif()
