add_executable(arena main.cpp bots.cpp)
target_link_libraries(arena PRIVATE orrery::gameplay orrery::replay)
orrery_warnings(arena)

file(GLOB ships CONFIGURE_DEPENDS ships/*.prefab)
set_property(TARGET arena APPEND PROPERTY LINK_DEPENDS ${ships})
add_custom_command(TARGET arena POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/ships $<TARGET_FILE_DIR:arena>/arena_ships)

if(NOT ORRERY_TESTS)
    return()
endif()

set(some "[1-9][0-9]*")
set(score "20 players, ${some} hits, ${some} kills, ${some} respawns, ${some} ship changes; best: bot${some}")
add_test(NAME arena.bots_kill_respawn_and_change_ship COMMAND arena --bots 40 --ticks 3000 --fast WORKING_DIRECTORY /)
set_tests_properties(arena.bots_kill_respawn_and_change_ship PROPERTIES
    PASS_REGULAR_EXPRESSION "red  ${score}[^\n]*\n  blue ${score}.*\nhash [0-9a-f]+\n")

add_test(NAME arena.names_a_bad_option COMMAND arena --threads 0)
set_tests_properties(arena.names_a_bad_option PROPERTIES PASS_REGULAR_EXPRESSION "--threads expects [^\n]*, not \"0\"")

foreach(test ends_the_same_on_any_threads links_no_window_sound_or_vulkan replays_what_the_lobby_handed_in)
    add_test(NAME arena.${test}
        COMMAND ${CMAKE_COMMAND} -DARENA=$<TARGET_FILE:arena> -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/${test}.cmake)
endforeach()
set_tests_properties(arena.ends_the_same_on_any_threads PROPERTIES LABELS threads)
add_dependencies(thread_tests arena)
