find_package(glfw3 REQUIRED)
find_package(Vulkan REQUIRED)

orrery_module(window USES app APART src/window.cpp)
# Vulkan's headers only: GLFW opens the loader itself.
target_link_libraries(orrery_window PRIVATE glfw Vulkan::Headers ${CMAKE_DL_LIBS})
target_compile_definitions(orrery_window PRIVATE GLFW_INCLUDE_NONE)

if(ORRERY_TESTS)
    # Lends tests/display, an X server of a test's own, to the tests of higher modules too.
    find_library(ORRERY_XCB_LIBRARY xcb REQUIRED)
    add_library(orrery_window_testing STATIC tests/display/child.cpp tests/display/test_display.cpp)
    target_include_directories(orrery_window_testing PUBLIC tests/display)
    target_compile_features(orrery_window_testing PUBLIC cxx_std_23)
    target_compile_options(orrery_window_testing PRIVATE -O1)
    target_link_libraries(orrery_window_testing PRIVATE ${ORRERY_XCB_LIBRARY})
    orrery_warnings(orrery_window_testing)

    orrery_tests(window LINK orrery_window_testing glfw)
    target_include_directories(window_tests PRIVATE src)
    target_compile_definitions(window_tests PRIVATE GLFW_INCLUDE_NONE)
endif()
