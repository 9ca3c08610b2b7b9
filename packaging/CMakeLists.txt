# What is shipped: the archive of the engine, and in share/orrery/ what `orrery pack` needs.
find_package(glm REQUIRED)
get_target_property(glm_include glm::glm-header-only INTERFACE_INCLUDE_DIRECTORIES)
cmake_path(GET glm_include PARENT_PATH environment)

set(share ${PROJECT_BINARY_DIR}/share/orrery)
configure_file(host_libraries.json ${share}/host_libraries.json COPYONLY)
configure_file(software_driver.json ${share}/software_driver.json COPYONLY)
file(GLOB installed ${environment}/conda-meta/history)
add_custom_command(OUTPUT ${share}/licences/index.json DEPENDS licences.cmake ${PROJECT_SOURCE_DIR}/LICENSE ${installed}
    COMMENT "Gathering the libraries' licences" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DENVIRONMENT=${environment} -DOUT=${share}/licences
        -P ${CMAKE_CURRENT_SOURCE_DIR}/licences.cmake)
add_custom_target(orrery_licences DEPENDS ${share}/licences/index.json)
add_dependencies(orrery_cli orrery_licences)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(name orrery-${PROJECT_VERSION}-linux-x86_64)
set(script ${CMAKE_CURRENT_BINARY_DIR}/archive.cmake)
file(GENERATE OUTPUT ${script} CONTENT "
set(ROOT [==[${PROJECT_SOURCE_DIR}]==])
set(BUILD [==[${PROJECT_BINARY_DIR}]==])
set(ENVIRONMENT [==[${environment}]==])
set(PROGRAMS [==[$<TARGET_FILE:orrery>;$<TARGET_FILE:orrery-server>;$<TARGET_FILE:orrery-editor>]==])
set(NAME ${name})
include([==[${CMAKE_CURRENT_SOURCE_DIR}/archive.cmake]==])
")
add_custom_target(archive VERBATIM COMMAND ${CMAKE_COMMAND} -DARCHIVE=${PROJECT_SOURCE_DIR}/dist/${name}.tar.gz -P ${script})
add_dependencies(archive orrery)

if(ORRERY_TESTS AND ORRERY_EXAMPLES)
    add_subdirectory(tests)
endif()
