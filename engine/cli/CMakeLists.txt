find_package(CLI11 REQUIRED)

orrery_module(cli USES scene)
target_link_libraries(orrery_cli PRIVATE CLI11::CLI11)
# Parsing a command line takes no time, and optimising the parser takes most of this module's build.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(orrery main.cpp)
target_link_libraries(orrery PRIVATE orrery::cli orrery::gameplay)
target_compile_definitions(orrery PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")
orrery_warnings(orrery)

if(ORRERY_TESTS)
    find_package(nlohmann_json REQUIRED)
    orrery_tests(cli LINK orrery::gameplay orrery_scene_testing nlohmann_json::nlohmann_json)
    target_include_directories(cli_tests PRIVATE src)
    target_compile_definitions(cli_tests PRIVATE ORRERY_DOCS="${PROJECT_SOURCE_DIR}/docs")
endif()
