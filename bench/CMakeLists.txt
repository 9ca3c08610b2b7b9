find_package(EnTT REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp workloads/*.cpp)
list(FILTER sources EXCLUDE REGEX physics_jolt)
add_executable(orrery_bench ${sources})
target_include_directories(orrery_bench PRIVATE .)
# Both sides of a workload are in one file, so they get the same flags, those that orrery::ecs passes on included.
target_link_libraries(orrery_bench PRIVATE orrery::builtins EnTT::EnTT nlohmann_json::nlohmann_json ${LUA_LIBRARY})
target_compile_features(orrery_bench PRIVATE cxx_std_23)
orrery_warnings(orrery_bench)

set(ORRERY_PACKAGE_OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/built)
add_subdirectory(package)
orrery_warnings(drift_package)
orrery_loads_packages(orrery_bench)
add_dependencies(orrery_bench drift_loadable)
set_property(SOURCE workloads/package.cpp PROPERTY COMPILE_DEFINITIONS
    "BENCH_PACKAGE=\"${ORRERY_PACKAGE_OUTPUT}/drift\"")

add_library(bench_jolt OBJECT workloads/physics_jolt.cpp)
target_include_directories(bench_jolt PRIVATE .)
target_link_libraries(bench_jolt PRIVATE orrery_jolt orrery::ecs)
target_compile_options(bench_jolt PRIVATE ${ORRERY_JOLT_OPTIONS})
orrery_warnings(bench_jolt)
target_link_libraries(orrery_bench PRIVATE bench_jolt orrery::physics)

add_executable(orrery_growth growth/main.cpp growth/measure.cpp growth/shapes.cpp)
target_link_libraries(orrery_growth PRIVATE orrery::assets)
target_compile_definitions(orrery_growth PRIVATE ORRERY_PROGRAM="$<TARGET_FILE:orrery>")
target_compile_options(orrery_growth PRIVATE -O1) # it only writes files and waits
orrery_warnings(orrery_growth)
add_dependencies(orrery_growth orrery)

# What the `compile` workload compiles.
foreach(program orrery_program entt_program)
    add_executable(${program} programs/${program}.cpp)
    target_link_libraries(${program} PRIVATE orrery::ecs EnTT::EnTT)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    orrery_warnings(${program})
    add_dependencies(orrery_bench ${program})
endforeach()
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE} -std=c++20")
list(JOIN flags "|" flags)
set(includes "-I$<JOIN:$<TARGET_PROPERTY:orrery_program,INCLUDE_DIRECTORIES>,|-I>")
set_property(SOURCE workloads/compile.cpp PROPERTY COMPILE_DEFINITIONS
    "BENCH_COMPILE_COMMAND=\"${CMAKE_CXX_COMPILER}|${flags}|${includes}\""
    "BENCH_PROGRAM_SOURCES=\"${CMAKE_CURRENT_SOURCE_DIR}/programs\""
    "BENCH_PROGRAMS=\"${CMAKE_CURRENT_BINARY_DIR}\"")
