# Native packages. A loaded package holds no code of the engine: it calls the copy in the program that loads it.
include_guard(GLOBAL)

# orrery_package(SOURCES file... [TESTS file...])
# Builds the package that this folder's orrery-package.json declares. For the name NAME it makes:
#   NAME_package   a static library for programs to link in. Give it the package's own options and libraries.
#   NAME_loadable  build/FLAVOUR/NAME.so in this folder, from the same objects, for projects to load
#   NAME_FILE      a program and a test for each of TESTS, if this is the top project or ORRERY_PACKAGE_TESTS is on
# If ORRERY_PACKAGE_OUTPUT is set, the library and a copy of the manifest go to NAME/ in that folder instead.
function(orrery_package)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;TESTS")
    if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "Expected orrery_package(SOURCES file... [TESTS file...])")
    endif()
    _orrery_read_manifest("${CMAKE_CURRENT_SOURCE_DIR}/orrery-package.json")
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
    configure_file("${here}/package.hpp.in" "${generated}/include/${name}/package.hpp" @ONLY)
    configure_file("${here}/package.cpp.in" "${generated}/package.cpp" @ONLY)
    configure_file("${here}/entry.cpp.in" "${generated}/entry.cpp" @ONLY)

    add_library(${name}_package STATIC ${arg_SOURCES} "${generated}/package.cpp")
    target_include_directories(${name}_package PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/include" "${generated}/include")
    target_link_libraries(${name}_package PUBLIC orrery::builtins ${needed})
    # A "unique" symbol would make two packages share the description of any two types that have the same name.
    target_compile_options(${name}_package PRIVATE -fno-semantic-interposition $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

    add_library(${name}_shared SHARED "${generated}/entry.cpp" $<TARGET_OBJECTS:${name}_package>)
    add_dependencies(${name}_shared ${name}_package)
    target_link_libraries(${name}_shared PRIVATE orrery::engine_build)
    get_property(options GLOBAL PROPERTY ORRERY_LINK_OPTIONS)
    # Its functions are its own, whatever the program calls its. Its view of the engine's data is the program's.
    target_link_options(${name}_shared PRIVATE ${options} LINKER:-Bsymbolic-functions LINKER:--as-needed)
    set_target_properties(${name}_shared PROPERTIES OUTPUT_NAME orrery_package_${name})
    set_target_properties(${name}_package ${name}_shared PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF ORRERY_PACKAGE ${name})
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _orrery_link_shared ${name})")

    # Always run, as another build may have put its own there.
    get_property(flavour GLOBAL PROPERTY ORRERY_FLAVOUR)
    set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
    if(ORRERY_PACKAGE_OUTPUT)
        set(folder "${ORRERY_PACKAGE_OUTPUT}/${name}")
        configure_file(orrery-package.json "${folder}/orrery-package.json" COPYONLY)
    endif()
    add_custom_target(${name}_loadable ALL COMMENT "Placing ${name}.so" VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DFROM=$<TARGET_FILE:${name}_shared>"
            "-DTO=${folder}/build/${flavour}/${name}.so" -P "${here}/place.cmake")
    add_dependencies(${name}_loadable ${name}_shared)

    if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND NOT ORRERY_PACKAGE_TESTS)
        return()
    endif()
    cmake_language(DEFER CALL enable_testing)
    foreach(file IN LISTS arg_TESTS)
        cmake_path(GET file STEM stem)
        add_executable(${name}_${stem} "${file}")
        target_link_libraries(${name}_${stem} PRIVATE ${name}_package)
        set_target_properties(${name}_${stem} PROPERTIES
            CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
        add_test(NAME ${name}.${stem} COMMAND ${name}_${stem} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    endforeach()
endfunction()

# orrery_loads_packages(TARGET)
# Lets a program load packages: it keeps all of each module of the engine that it links, and offers that to them.
function(orrery_loads_packages target)
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    target_sources(${target} PRIVATE "${here}/host.cpp")
    target_link_libraries(${target} PRIVATE orrery::builtins orrery::engine_build)
    get_property(modules GLOBAL PROPERTY ORRERY_MODULE_TARGETS)
    list(JOIN modules "," modules)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${modules}")
    target_link_options(${target} PRIVATE "SHELL:-Xlinker \"--dynamic-list=${here}/exports.list\"")
endfunction()

# Gives NAME_shared what NAME_package links, less the engine, and with other packages as shared libraries.
function(_orrery_link_shared name)
    get_property(libraries TARGET ${name}_package PROPERTY LINK_LIBRARIES)
    get_property(modules GLOBAL PROPERTY ORRERY_MODULE_TARGETS)
    foreach(library IN LISTS libraries)
        set(package "")
        if(TARGET "${library}")
            get_property(package TARGET ${library} PROPERTY ORRERY_PACKAGE)
        endif()
        if(NOT "${package}" STREQUAL "")
            target_link_libraries(${name}_shared PRIVATE ${package}_shared)
        elseif(NOT library MATCHES "^orrery::" AND NOT library IN_LIST modules)
            target_link_libraries(${name}_shared PRIVATE "${library}")
        endif()
    endforeach()
    foreach(property IN ITEMS LINK_OPTIONS LINK_DIRECTORIES)
        get_property(values TARGET ${name}_package PROPERTY ${property})
        set_property(TARGET ${name}_shared APPEND PROPERTY ${property} ${values})
    endforeach()
endfunction()

# Sets `name`, `version` and `dependencies`, the last two as C++, and `needed`, the targets of the dependencies.
function(_orrery_read_manifest file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" json)
    string(JSON name ERROR_VARIABLE problem GET "${json}" name)
    if(problem OR NOT name MATCHES "^[a-z][a-z0-9_]*$")
        message(FATAL_ERROR "${file}: expected JSON in UTF-8, with a \"name\" of small letters, digits and _")
    endif()
    _orrery_read_version(version version)
    set(dependencies "")
    set(needed "")
    string(JSON count ERROR_VARIABLE problem LENGTH "${json}" dependencies)
    if(count GREATER 0)
        math(EXPR last "${count} - 1")
        foreach(index RANGE ${last})
            string(JSON other MEMBER "${json}" dependencies ${index})
            if(NOT TARGET ${other}_package)
                message(FATAL_ERROR "The package \"${name}\" needs \"${other}\". Call add_subdirectory for that one "
                    "first, or list both in a project and run `orrery build` on the project.")
            endif()
            _orrery_read_version(wanted dependencies ${other})
            string(APPEND dependencies "{\"${other}\", ${wanted}}, ")
            list(APPEND needed ${other}_package)
        endforeach()
    endif()
    return(PROPAGATE name version dependencies needed)
endfunction()

function(_orrery_read_version out)
    string(JSON text ERROR_VARIABLE problem GET "${json}" ${ARGN})
    if(NOT text MATCHES "^[0-9]+(\\.[0-9]+)?(\\.[0-9]+)?$")
        list(JOIN ARGN . path)
        message(FATAL_ERROR "${file}: ${path}: expected a version such as \"1.2.0\"")
    endif()
    # C++ would read a leading zero as octal.
    string(REGEX MATCHALL "[1-9][0-9]*|0+\\.|0+$" parts "${text}")
    list(TRANSFORM parts REPLACE "\\." "")
    list(JOIN parts ", " parts)
    set(${out} "{${parts}}" PARENT_SCOPE)
endfunction()
