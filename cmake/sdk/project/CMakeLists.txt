# What `orrery build` configures: the packages named in ORRERY_PACKAGES, in order, each from ORRERY_FOLDER_name.
cmake_minimum_required(VERSION 3.25)
project(orrery_packages LANGUAGES NONE)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(orrery REQUIRED CONFIG PATHS "${CMAKE_CURRENT_LIST_DIR}/.." NO_DEFAULT_PATH)
enable_testing()
set(ORRERY_PACKAGE_TESTS ON)

add_custom_target(loadable)
foreach(name IN LISTS ORRERY_PACKAGES)
    add_subdirectory("${ORRERY_FOLDER_${name}}" packages/${name})
    if(NOT TARGET ${name}_loadable)
        message(FATAL_ERROR "${ORRERY_FOLDER_${name}}/CMakeLists.txt does not call orrery_package")
    endif()
    add_dependencies(loadable ${name}_loadable)
endforeach()
