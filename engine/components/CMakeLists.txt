find_package(glm REQUIRED)

orrery_module(components USES app)
target_link_libraries(orrery_components PUBLIC glm::glm-header-only)

if(ORRERY_TESTS)
    orrery_tests(components)
endif()
