find_library(LUA_LIBRARY lua REQUIRED)
find_path(LUA_INCLUDE lua.hpp REQUIRED)
find_library(QUICKJS_LIBRARY quickjs PATH_SUFFIXES quickjs REQUIRED)
find_path(QUICKJS_INCLUDE quickjs.h PATH_SUFFIXES quickjs REQUIRED)

orrery_module(script USES scene)
target_include_directories(orrery_script SYSTEM PRIVATE ${LUA_INCLUDE} ${QUICKJS_INCLUDE})
target_link_libraries(orrery_script PRIVATE ${LUA_LIBRARY} ${QUICKJS_LIBRARY})
# A command is mostly small calls into Lua's shared library.
target_compile_options(orrery_script PRIVATE -fno-plt)

if(ORRERY_TESTS)
    orrery_tests(script LINK orrery::builtins orrery_scene_testing ${LUA_LIBRARY})
    target_include_directories(script_tests PRIVATE src)
endif()
