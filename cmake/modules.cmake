# How a module of the engine becomes a target, and the rule that it may use only the layers below its own.

set(ORRERY_LAYERS
    "ecs reflect"
    "app"
    "components"
    "scene"
    "assets"
    "tiles"
    "view"
    "gameplay particles physics script sound ui"
    "behaviours"
    "audio builtins render window"
    "desktop"
    "cli")

# Gives TARGET the project's warnings.
function(orrery_warnings target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${ORRERY_WERROR}>:-Werror>)
    endif()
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

# orrery_module(NAME [USES module...] [STANDARD 20])
# Makes orrery::NAME from the folder's src/ and include/. A module sees only the headers of those that it uses.
function(orrery_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "STANDARD" "USES")
    if(NOT arg_STANDARD)
        set(arg_STANDARD 23)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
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
