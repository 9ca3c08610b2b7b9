find_library(LUA_LIBRARY lua REQUIRED)
find_path(LUA_INCLUDE lua.hpp REQUIRED)

orrery_module(script USES scene)
target_include_directories(orrery_script SYSTEM PRIVATE ${LUA_INCLUDE})
target_link_libraries(orrery_script PRIVATE ${LUA_LIBRARY})

if(ORRERY_TESTS)
    orrery_tests(script LINK orrery::builtins orrery_scene_testing)
endif()
