# What the tests of this folder share. Each gets the empty folder `here`, which `finish` removes.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET CMAKE_SCRIPT_MODE_FILE STEM test)
set(here "${OUTSIDE}/${test}/Zoë's things")
file(REMOVE_RECURSE "${OUTSIDE}/${test}")
file(MAKE_DIRECTORY "${here}")
set(unpacked "${OUTSIDE}/archive/an engine for Zoë")
file(REAL_PATH "${ENVIRONMENT}" real_environment)

# Paths from the test's folder let one run find another's results in the compiler's cache.
set(ENV{CCACHE_BASEDIR} "${OUTSIDE}")
set(ENV{CMAKE_CXX_COMPILER_LAUNCHER} "${LAUNCHER}")
set(ENV{PATH} "${ENVIRONMENT}/bin:$ENV{PATH}")

function(finish)
    file(REMOVE_RECURSE "${OUTSIDE}/${test}")
endfunction()

# run(word... [STATUS n] [SAYS regex]) runs a command in `here`, and sets `said` to all that it printed.
function(run)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "STATUS;SAYS" "")
    if(NOT arg_STATUS)
        set(arg_STATUS 0)
    endif()
    execute_process(COMMAND ${arg_UNPARSED_ARGUMENTS} WORKING_DIRECTORY "${here}"
        RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(NOT status STREQUAL arg_STATUS OR (arg_SAYS AND NOT said MATCHES "${arg_SAYS}"))
        message(FATAL_ERROR "${arg_UNPARSED_ARGUMENTS}\nExpected status ${arg_STATUS} and '${arg_SAYS}', "
            "found ${status} and:\n${said}")
    endif()
    return(PROPAGATE said)
endfunction()

# The same with no variables, no installed Vulkan driver and, where the system allows a mount namespace, with the
# checkout and its environment hidden. Either way, no library may come from those two.
function(run_alone)
    set(hide unshare --map-root-user --mount sh -c
        [[mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"]] sh "${real_environment}" "${ROOT}")
    execute_process(COMMAND ${hide} true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
    if(refused)
        set(hide)
    endif()
    set(log "${OUTSIDE}/${test}/loader")
    run(${hide} /usr/bin/env -i "HOME=${here}" XDG_DATA_DIRS=/none LD_DEBUG=libs "LD_DEBUG_OUTPUT=${log}" ${ARGN})
    file(GLOB logs "${log}.*")
    set(loaded)
    foreach(file IN LISTS logs)
        file(STRINGS "${file}" lines ENCODING UTF-8 REGEX "calling init: ")
        list(APPEND loaded ${lines})
        file(REMOVE "${file}")
    endforeach()
    if(NOT loaded)
        message(FATAL_ERROR "The loader did not say what ${ARGV0} loaded")
    endif()
    expect_no_path_of_the_build("${loaded}" "What ${ARGV0} loaded")
    return(PROPAGATE said loaded)
endfunction()

function(expect_no_path_of_the_build text what)
    foreach(folder IN ITEMS "${ROOT}" "${BUILD}" "${real_environment}")
        string(FIND "${text}" "${folder}/" at)
        if(at GREATER -1)
            message(FATAL_ERROR "${what} names ${folder}:\n${text}")
        endif()
    endforeach()
endfunction()

# expect_files(FOLDER [PRESENT path...] [ABSENT path...]), with FOLDER from `here`
function(expect_files folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRESENT;ABSENT")
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${here}")
    foreach(path IN LISTS arg_PRESENT arg_ABSENT)
        if(path IN_LIST arg_PRESENT AND NOT EXISTS "${folder}/${path}")
            message(FATAL_ERROR "${folder} lacks ${path}")
        elseif(path IN_LIST arg_ABSENT AND EXISTS "${folder}/${path}")
            message(FATAL_ERROR "${folder} should not have ${path}")
        endif()
    endforeach()
endfunction()

# Sets `block` to the block of CMake in docs/install.md that has WORD.
function(block_of_the_manual word)
    file(READ "${ROOT}/docs/install.md" page)
    if(NOT page MATCHES "```cmake\n([^`]*${word}[^`]*)```")
        message(FATAL_ERROR "docs/install.md has no block of CMake with ${word}")
    endif()
    set(block "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
