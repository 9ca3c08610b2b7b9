# How a module of the engine becomes a target, and the rule that it may use only the layers below its own.

set(ORRERY_LAYERS
    "ecs reflect"
    "app"
    "components"
    "scene"
    "assets"
    "tiles"
    "view"
    "gameplay particles physics replay script sound ui"
    "behaviours"
    "audio builtins render window"
    "desktop"
    "editor"
    "cli")

# Gives TARGET the project's warnings.
function(orrery_warnings target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${ORRERY_WERROR}>:-Werror>)
    endif()
endfunction()

# orrery_units(VARIABLE NAME [APART file...])
# With ORRERY_UNITS, replaces the sources in VARIABLE with units/NAME_FOLDER.cpp for each of their folders, which
# includes that folder's files. Most of a file's time goes on headers and templates that its neighbours have too.
function(orrery_units variable name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "APART")
    if(NOT ORRERY_UNITS)
        return()
    endif()
    set(result)
    set(units)
    foreach(source IN LISTS ${variable})
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE own)
        cmake_path(GET source FILENAME file)
        if(own IN_LIST arg_APART OR file IN_LIST ORRERY_APART)
            list(APPEND result ${source})
            continue()
        endif()
        cmake_path(GET own PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "${name}_${folder}" unit)
        list(APPEND units ${unit})
        # Relative, so that checkouts share a compiler cache.
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_BINARY_DIR}/units)
        string(APPEND text_of_${unit} "#include \"${source}\" // NOLINT(bugprone-suspicious-include)\n")
    endforeach()
    list(REMOVE_DUPLICATES units)
    foreach(unit IN LISTS units)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/units/${unit}.cpp CONTENT "${text_of_${unit}}" @ONLY)
        # GCC takes each included file for a header, where a class may not have a member of a local type.
        set_source_files_properties(${PROJECT_BINARY_DIR}/units/${unit}.cpp PROPERTIES
            COMPILE_FLAGS $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
        list(APPEND result ${PROJECT_BINARY_DIR}/units/${unit}.cpp)
    endforeach()
    set(${variable} ${result} PARENT_SCOPE)
endfunction()

function(_orrery_layer module out)
    set(depth 0)
    foreach(layer IN LISTS ORRERY_LAYERS)
        if(" ${layer} " MATCHES " ${module} ")
            set(${out} ${depth} PARENT_SCOPE)
            return()
        endif()
        math(EXPR depth "${depth} + 1")
    endforeach()
    message(FATAL_ERROR "The module '${module}' is not in ORRERY_LAYERS")
endfunction()

# orrery_module(NAME [USES module...] [STANDARD 20] [APART file...])
# Makes orrery::NAME from the folder's src/ and include/. A module sees only the headers of those that it uses.
function(orrery_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "STANDARD" "USES;APART")
    if(NOT arg_STANDARD)
        set(arg_STANDARD 23)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
    orrery_units(sources ${name} APART ${arg_APART})
    add_library(orrery_${name} STATIC ${sources})
    add_library(orrery::${name} ALIAS orrery_${name})
    target_include_directories(orrery_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
    target_compile_features(orrery_${name} PUBLIC cxx_std_${arg_STANDARD})
    set_target_properties(orrery_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(orrery_${name} PRIVATE -fno-semantic-interposition)
    endif()
    orrery_warnings(orrery_${name})

    _orrery_layer(${name} own_layer)
    foreach(used IN LISTS arg_USES)
        _orrery_layer(${used} used_layer)
        if(NOT used_layer LESS own_layer)
            message(FATAL_ERROR "The module '${name}' may not use '${used}', which is not below it")
        endif()
        target_link_libraries(orrery_${name} PUBLIC orrery::${used})
    endforeach()
    if(ORRERY_ENGINE)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL _orrery_export_module ${name})")
    endif()
endfunction()
