function(orrery_example name)
    add_executable(${name} ${name}/main.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    orrery_warnings(${name})
endfunction()

orrery_example(solar orrery::ecs)
orrery_example(watch_a_frame orrery::ecs)
if(ORRERY_ENGINE)
    add_subdirectory(arena)
    orrery_example(custom_systems orrery::builtins orrery::cli orrery::desktop)
    orrery_example(rollback orrery::replay)
endif()

if(NOT ORRERY_TESTS)
    return()
endif()

add_dependencies(thread_tests solar)
foreach(threads 1 2 8)
    add_test(NAME solar.has_the_published_energy_on_${threads}_threads COMMAND solar --steps 1000 --threads ${threads})
    set_tests_properties(solar.has_the_published_energy_on_${threads}_threads PROPERTIES
        LABELS threads PASS_REGULAR_EXPRESSION "^-0\\.169075164\n-0\\.169087605\n")
endforeach()
add_test(NAME solar.asteroids_end_the_same_on_any_threads
    COMMAND solar --steps 20 --asteroids 50001 --threads 7 --compare)
set_tests_properties(solar.asteroids_end_the_same_on_any_threads PROPERTIES LABELS threads)

add_test(NAME watch_a_frame.prints_the_calls_in_order
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:watch_a_frame>
        -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/watch_a_frame/output.txt -P ${PROJECT_SOURCE_DIR}/cmake/expect_output.cmake)

if(ORRERY_ENGINE)
    foreach(project gallery harbour playground)
        add_test(NAME ${project}.has_no_problems COMMAND orrery check ${CMAKE_CURRENT_SOURCE_DIR}/${project})
    endforeach()
    add_test(NAME rollback.both_peers_end_with_one_hash COMMAND rollback)
    set_tests_properties(rollback.both_peers_end_with_one_hash PROPERTIES
        PASS_REGULAR_EXPRESSION "apart after [1-9].*peer 0: [1-9].*peer 1: [1-9].*both have the hash")
    add_test(NAME custom_systems.meteors_fall_and_die
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:custom_systems>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/custom_systems/meteors_fall_and_die.cmake)
endif()
