set(ORRERY_PACKAGE_OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/built)

orrery_test_program(package_tests cli build_test.cpp load_test.cpp)
target_link_libraries(package_tests PRIVATE orrery::cli orrery_scene_testing orrery_window_testing)
target_include_directories(package_tests PRIVATE .. air/include)
target_compile_definitions(package_tests PRIVATE
    "ORRERY_PACKAGES=\"${ORRERY_PACKAGE_OUTPUT}\""
    "ORRERY_PROGRAM=\"$<TARGET_FILE:orrery>\"" "ORRERY_SERVER=\"$<TARGET_FILE:orrery-server>\"")
orrery_loads_packages(package_tests)
add_dependencies(package_tests orrery)

foreach(package IN ITEMS air wind clash unfinished)
    add_subdirectory(${package})
    target_compile_options(${package}_package PRIVATE -O1)
    orrery_warnings(${package}_package)
    add_dependencies(package_tests ${package}_loadable)
endforeach()
