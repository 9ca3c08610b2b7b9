find_package(EnTT REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp workloads/*.cpp)
add_executable(orrery_bench ${sources})
target_include_directories(orrery_bench PRIVATE .)
# Both sides of a workload are in one file, so they get the same flags, those that orrery::ecs passes on included.
target_link_libraries(orrery_bench PRIVATE orrery::gameplay orrery::scene EnTT::EnTT nlohmann_json::nlohmann_json)
target_compile_features(orrery_bench PRIVATE cxx_std_23)
orrery_warnings(orrery_bench)
