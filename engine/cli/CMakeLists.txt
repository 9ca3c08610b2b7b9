find_package(CLI11 REQUIRED)

orrery_module(cli USES replay script sound APART src/command_line.cpp src/pack/built_share.cpp)
target_link_libraries(orrery_cli PRIVATE CLI11::CLI11)
# Only for <orrery/desktop/interface.hpp>: each program says whether it links that module.
target_include_directories(orrery_cli PRIVATE ../desktop/include)
# Parsing a command line takes no time, and optimising the parser takes most of this module's build.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(src/pack/built_share.cpp PROPERTIES
    COMPILE_DEFINITIONS "ORRERY_SHARE=\"${PROJECT_BINARY_DIR}/share/orrery\"")

add_executable(orrery main.cpp)
add_executable(orrery-server server_main.cpp)
add_executable(orrery-editor editor_main.cpp)
foreach(program IN ITEMS orrery orrery-server orrery-editor)
    target_link_libraries(${program} PRIVATE orrery::cli orrery::builtins)
    target_compile_definitions(${program} PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")
    orrery_loads_packages(${program})
    orrery_warnings(${program})
endforeach()
target_link_libraries(orrery PRIVATE orrery::desktop)
target_link_libraries(orrery-editor PRIVATE orrery::editor)
# So that building one gives all three.
add_dependencies(orrery orrery-server orrery-editor)

if(ORRERY_TESTS)
    find_package(nlohmann_json REQUIRED)
    orrery_tests(cli LINK orrery::builtins orrery_scene_testing orrery_window_testing nlohmann_json::nlohmann_json
        APART tests/program_test.cpp)
    target_include_directories(cli_tests PRIVATE src ../desktop/include)
    target_compile_definitions(cli_tests PRIVATE ORRERY_DOCS="${PROJECT_SOURCE_DIR}/docs")
    set_source_files_properties(tests/program_test.cpp PROPERTIES COMPILE_DEFINITIONS
        "ORRERY_PROGRAM=\"$<TARGET_FILE:orrery>\";ORRERY_SERVER=\"$<TARGET_FILE:orrery-server>\"")
    add_dependencies(cli_tests orrery)
    add_subdirectory(tests/packages)
    add_subdirectory(tests/continuity)
    add_subdirectory(tests/editor)
    add_subdirectory(tests/limits)
    add_test(NAME cli.the_server_program_serves_a_scene
        COMMAND orrery-server serve ${CMAKE_CURRENT_SOURCE_DIR}/tests/clock.scene --rate 1000 --frames 3)
    set_tests_properties(cli.the_server_program_serves_a_scene PROPERTIES
        LABELS cli PASS_REGULAR_EXPRESSION "3 frames, 0.003 s, 1 entity, hash")
endif()
