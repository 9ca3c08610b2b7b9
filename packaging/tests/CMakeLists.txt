# Each test is a script that does what a user would, in a folder outside the checkout.
string(SHA1 id ${PROJECT_BINARY_DIR})
string(SUBSTRING ${id} 0 8 id)
set(outside /tmp/orrery-outside-${id})

function(orrery_packaging_test name script)
    add_test(NAME packaging.${name} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
        -DENVIRONMENT=${environment} -DOUTSIDE=${outside} -DCOMPILER=${CMAKE_CXX_COMPILER}
        -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} -DNINJA=${CMAKE_MAKE_PROGRAM}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
    set_tests_properties(packaging.${name} PROPERTIES LABELS compile TIMEOUT 900 ${ARGN})
endfunction()

orrery_packaging_test(the_archive_unpacks_and_names_no_path_of_the_build unpack FIXTURES_SETUP archive)
orrery_packaging_test(the_archives_programs_run_alone programs FIXTURES_REQUIRED archive)
orrery_packaging_test(a_game_builds_against_the_archive_and_packs_itself own_game FIXTURES_REQUIRED archive)
orrery_packaging_test(a_package_builds_against_the_archive_and_is_packed own_package FIXTURES_REQUIRED archive)
add_test(NAME packaging.the_archive_is_removed COMMAND ${CMAKE_COMMAND} -E rm -rf ${outside}/archive)
set_tests_properties(packaging.the_archive_is_removed PROPERTIES LABELS compile FIXTURES_CLEANUP archive)

orrery_packaging_test(the_core_is_fetched_from_a_git_url fetch)
orrery_packaging_test(a_packed_sample_plays_without_the_checkout packed_sample)
orrery_packaging_test(a_pack_has_what_players_need_and_loses_nothing pack_contents)

# Only so that clang-tidy knows how to read it.
add_library(lighthouse OBJECT EXCLUDE_FROM_ALL lighthouse.cpp)
target_link_libraries(lighthouse PRIVATE orrery::builtins orrery::cli orrery::desktop)
