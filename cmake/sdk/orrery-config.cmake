# find_package(orrery): the targets orrery::MODULE, and the functions of orrery-packages.cmake.
# orrery-toolchain.cmake and the files in targets/ say how the engine was built, and where its parts are.
if(TARGET orrery::ecs)
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/orrery-toolchain.cmake")
# A project that has not chosen a compiler, as with project(NAME LANGUAGES NONE), gets the engine's.
if(NOT CMAKE_CXX_COMPILER_LOADED)
    foreach(_orrery_setting IN LISTS _orrery_settings)
        if(NOT ${_orrery_setting} AND _orrery_${_orrery_setting})
            set(${_orrery_setting} "${_orrery_${_orrery_setting}}" CACHE STRING "As the engine was built" FORCE)
        endif()
    endforeach()
    # An archive knows only the compiler's make and version, and a system may have several.
    if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX} AND _orrery_compiler MATCHES "^GNU ([0-9]+)")
        find_program(CMAKE_CXX_COMPILER NAMES g++-${CMAKE_MATCH_1} g++ c++ NAMES_PER_DIR)
    endif()
    enable_language(CXX)
endif()

# Types are known by the compiler's names for them, and the standard library's layouts must agree.
string(REGEX MATCH "^[0-9]+" _orrery_major "${CMAKE_CXX_COMPILER_VERSION}")
if(NOT "${CMAKE_CXX_COMPILER_ID} ${_orrery_major}" STREQUAL _orrery_compiler)
    set(orrery_FOUND FALSE)
    if(NOT _orrery_CMAKE_CXX_COMPILER)
        set(_orrery_CMAKE_CXX_COMPILER "FILE, naming ${_orrery_compiler}, or with that compiler first on the PATH")
    endif()
    string(CONCAT orrery_NOT_FOUND_MESSAGE
        "The engine was built by ${_orrery_compiler}, and this project uses ${CMAKE_CXX_COMPILER_ID} ${_orrery_major}. "
        "Configure it afresh with -DCMAKE_CXX_COMPILER=${_orrery_CMAKE_CXX_COMPILER}")
    return()
endif()

cmake_path(SET _orrery_prefix NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../..")
foreach(_orrery_module IN LISTS _orrery_modules)
    include("${CMAKE_CURRENT_LIST_DIR}/targets/${_orrery_module}.cmake")
    add_library(orrery::${_orrery_module} STATIC IMPORTED)
    foreach(_orrery_property IN LISTS _orrery_properties)
        set_property(TARGET orrery::${_orrery_module} PROPERTY ${_orrery_property} "${_orrery_${_orrery_property}}")
    endforeach()
endforeach()
foreach(_orrery_core IN ITEMS orrery::ecs orrery::reflect)
    set_property(TARGET ${_orrery_core} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS ${_orrery_compile_options})
    set_property(TARGET ${_orrery_core} APPEND PROPERTY INTERFACE_LINK_OPTIONS ${_orrery_link_options})
endforeach()

add_library(orrery::engine_build INTERFACE IMPORTED)
set_target_properties(orrery::engine_build PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_orrery_prefix}include")

list(TRANSFORM _orrery_modules PREPEND orrery::)
set_property(GLOBAL PROPERTY ORRERY_MODULE_TARGETS ${_orrery_modules})
set_property(GLOBAL PROPERTY ORRERY_FLAVOUR ${_orrery_flavour})
set_property(GLOBAL PROPERTY ORRERY_LINK_OPTIONS ${_orrery_link_options})
include("${CMAKE_CURRENT_LIST_DIR}/orrery-packages.cmake")
