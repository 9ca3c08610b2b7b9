# Two programs run the same targets: fuzz_seeded in every build, as tests, and fuzz_guided with libFuzzer.
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp mutation/*.cpp targets/*.cpp)
orrery_units(sources fuzz)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets
    PUBLIC orrery::builtins
    PRIVATE orrery_scene_testing pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
target_include_directories(fuzz_targets PUBLIC . PRIVATE ../engine/assets/src ../engine/replay/src)
target_compile_definitions(fuzz_targets PRIVATE ORRERY_SOURCE="${PROJECT_SOURCE_DIR}")
# For harness/sandbox_posix.cpp. The second is std::filesystem::status.
target_link_options(fuzz_targets INTERFACE
    LINKER:--wrap=open LINKER:--wrap=_ZNSt10filesystem6statusERKNS_7__cxx114pathERSt10error_code)

add_executable(fuzz_seeded seeded_main.cpp)
add_executable(fuzz_guided EXCLUDE_FROM_ALL guided_main.cpp coverage.cpp)
target_link_libraries(fuzz_seeded PRIVATE fuzz_targets)
target_link_libraries(fuzz_guided PRIVATE fuzz_targets)
foreach(target IN ITEMS fuzz_targets fuzz_seeded fuzz_guided)
    target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Release>,-O1,-Og>)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    orrery_warnings(${target})
endforeach()

set(names scene project input tiled material snapshot replay)
set(counts 100 100 100 100 1000 100 100)
foreach(name count IN ZIP_LISTS names counts)
    add_test(NAME fuzz.${name}_survives_past_failures_and_${count}_mutants COMMAND fuzz_seeded ${name} --runs ${count})
    set_tests_properties(fuzz.${name}_survives_past_failures_and_${count}_mutants PROPERTIES LABELS fuzz TIMEOUT 300)
endforeach()

if(ORRERY_FUZZ)
    file(GLOB runtimes ${CMAKE_PREFIX_PATH}/lib/clang/*/lib/linux)
    find_library(LIBFUZZER clang_rt.fuzzer_no_main-x86_64 HINTS ${runtimes} REQUIRED)
    target_link_libraries(fuzz_guided PRIVATE ${LIBFUZZER})
    target_sources(fuzz_seeded PRIVATE coverage.cpp)
    target_link_options(fuzz_targets INTERFACE LINKER:--wrap=__sanitizer_cov_trace_pc)

    # Only the readers report their coverage. The rest is compiled as for `asan`, and so comes from the cache.
    foreach(unit IN ITEMS reflect_src components_src scene_src assets_src_graph tiles_src tiles_src_tiled
            physics_src_snapshots replay_src_archive replay_src_file replay_src_recording)
        string(REGEX MATCH "^[a-z]+" module ${unit})
        set_property(SOURCE ${PROJECT_BINARY_DIR}/units/${unit}.cpp TARGET_DIRECTORY orrery_${module}
            APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-pc)
    endforeach()
endif()
