# Lays the CMake package out in the build tree as it would be in an installation:
#   bin/orrery                        finds the rest from its own place
#   include/orrery/engine_build.hpp   what a package and a program must agree on
#   lib/cmake/orrery/                 a copy of cmake/sdk, which names no path; and what is written here, which does:
#                                     targets/, orrery-toolchain.cmake and tools.json
# packaging/archive.cmake writes those three again with no path.
include(CMakePackageConfigHelpers)
set(ORRERY_SDK ${PROJECT_BINARY_DIR}/lib/cmake/orrery)
set(ORRERY_EXPORTED_USAGE INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS INTERFACE_COMPILE_FEATURES
    INTERFACE_COMPILE_OPTIONS)

function(_orrery_lay_out_sdk)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/cmake/sdk ${PROJECT_SOURCE_DIR}/cmake/sdk/*)
    foreach(file IN LISTS files)
        configure_file(${PROJECT_SOURCE_DIR}/cmake/sdk/${file} ${ORRERY_SDK}/${file} COPYONLY)
    endforeach()
    foreach(folder IN ITEMS ${ORRERY_SDK} ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR})
        write_basic_package_version_file(${folder}/orrery-config-version.cmake COMPATIBILITY SameMinorVersion)
    endforeach()
    # A package within this build finds the targets there already.
    file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/orrery-config.cmake CONTENT "\n")

    # The flags that change results or layouts go with the targets, whoever builds against them.
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    separate_arguments(compile_options UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}")
    list(FILTER compile_options INCLUDE REGEX "^-(m|f(no-)?sanitize|D_GLIBCXX|stdlib=)")
    set(link_options ${compile_options})
    list(FILTER link_options INCLUDE REGEX "^-(fsanitize|stdlib=)")
    foreach(folder IN LISTS CMAKE_BUILD_RPATH)
        list(APPEND link_options "-Wl,-rpath,${folder}")
    endforeach()

    # Builds that cannot load each other's packages keep them in different folders.
    string(TOLOWER "${CMAKE_BUILD_TYPE}" flavour)
    if(NOT flavour)
        set(flavour plain)
    endif()
    if(compile_options MATCHES "-fsanitize=[^;]*(address|thread)")
        string(APPEND flavour -${CMAKE_MATCH_1})
    endif()

    string(REPLACE " " ";" modules "${ORRERY_LAYERS}")
    string(REGEX MATCH "^[0-9]+" major "${CMAKE_CXX_COMPILER_VERSION}")
    set(compiler "${CMAKE_CXX_COMPILER_ID} ${major}")
    set(settings CMAKE_CXX_COMPILER CMAKE_AR CMAKE_RANLIB CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS_${config})
    set(properties IMPORTED_LOCATION INTERFACE_LINK_LIBRARIES ${ORRERY_EXPORTED_USAGE})
    set(toolchain "# How the engine was built.\n")
    foreach(variable IN ITEMS modules properties flavour compiler compile_options link_options settings ${settings})
        string(APPEND toolchain "set(_orrery_${variable} [==[${${variable}}]==])\n")
    endforeach()
    file(CONFIGURE OUTPUT ${ORRERY_SDK}/orrery-toolchain.cmake CONTENT "@toolchain@" @ONLY)
    file(CONFIGURE OUTPUT ${ORRERY_SDK}/tools.json @ONLY CONTENT [[
{"cmake": "@CMAKE_COMMAND@", "ctest": "@CMAKE_CTEST_COMMAND@",
 "generator": "@CMAKE_GENERATOR@", "make_program": "@CMAKE_MAKE_PROGRAM@"}
]])

    set(header ${PROJECT_BINARY_DIR}/include/orrery/engine_build.hpp)
    set(public_headers)
    foreach(module IN LISTS modules)
        file(GLOB_RECURSE some CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/${module}/include/*.hpp)
        list(APPEND public_headers ${some})
    endforeach()
    set(script ${PROJECT_SOURCE_DIR}/cmake/engine_build.cmake)
    add_custom_command(OUTPUT ${header} DEPENDS ${script} ${public_headers} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DFLAVOUR=${flavour}
            -DOUT=${header} -P ${script})
    add_library(orrery_engine_build INTERFACE ${header})
    add_library(orrery::engine_build ALIAS orrery_engine_build)
    target_include_directories(orrery_engine_build INTERFACE ${PROJECT_BINARY_DIR}/include)

    list(TRANSFORM modules PREPEND orrery_)
    set_property(GLOBAL PROPERTY ORRERY_MODULE_TARGETS ${modules})
    set_property(GLOBAL PROPERTY ORRERY_FLAVOUR ${flavour})
endfunction()

# Adds to the list `files` what linking ITEM comes to. Other projects' targets become their files, so that users of
# the engine need none of those projects' CMake packages.
function(_orrery_link_files item)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    if(item MATCHES "^orrery::" OR NOT TARGET "${item}")
        list(APPEND files "${item}")
        return(PROPAGATE files)
    endif()
    get_property(type TARGET ${item} PROPERTY TYPE)
    if(NOT type STREQUAL INTERFACE_LIBRARY)
        list(APPEND files "$<TARGET_FILE:${item}>")
    endif()
    if(NOT type STREQUAL SHARED_LIBRARY)
        get_property(further TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
        foreach(each IN LISTS further)
            _orrery_link_files("${each}")
        endforeach()
    endif()
    return(PROPAGATE files)
endfunction()

# Describes orrery::NAME for find_package. It is called from the module's folder, where its libraries are known.
function(_orrery_export_module name)
    set(files)
    get_property(libraries TARGET orrery_${name} PROPERTY LINK_LIBRARIES)
    foreach(library IN LISTS libraries)
        _orrery_link_files("${library}")
    endforeach()
    string(CONCAT text "set(_orrery_IMPORTED_LOCATION [==[$<TARGET_FILE:orrery_${name}>]==])\n"
        "set(_orrery_INTERFACE_LINK_LIBRARIES [==[${files}]==])\n")
    foreach(property IN LISTS ORRERY_EXPORTED_USAGE)
        string(APPEND text
            "set(_orrery_${property} [==[$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:orrery_${name},${property}>>]==])\n")
    endforeach()
    file(GENERATE OUTPUT ${ORRERY_SDK}/targets/${name}.cmake CONTENT "${text}" TARGET orrery_${name})
endfunction()

_orrery_lay_out_sdk()
include(${CMAKE_CURRENT_LIST_DIR}/sdk/orrery-packages.cmake)
