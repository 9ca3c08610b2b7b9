cmake_minimum_required(VERSION 3.25)
project(orrery VERSION 0.1.0 LANGUAGES CXX)

option(ORRERY_ENGINE "Build the whole engine; off, only orrery::ecs and orrery::reflect" ${PROJECT_IS_TOP_LEVEL})
option(ORRERY_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ORRERY_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(ORRERY_BENCHMARKS "Build the benchmarks" OFF)
option(ORRERY_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/modules.cmake)
if(ORRERY_TESTS)
    include(cmake/tests.cmake)
endif()

add_subdirectory(engine)
if(ORRERY_EXAMPLES)
    add_subdirectory(examples)
endif()
