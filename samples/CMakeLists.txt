set(ORRERY_PACKAGE_TESTS ${ORRERY_TESTS})

# The shooter's package is built with the program, so that the sample plays at once.
add_subdirectory(shooter/packages/flock)
orrery_warnings(flock_package)
add_dependencies(orrery flock_loadable)

if(ORRERY_TESTS)
    add_test(NAME platformer.has_no_problems COMMAND orrery check ${CMAKE_CURRENT_SOURCE_DIR}/platformer)
    add_test(NAME platformer.lists_its_components COMMAND orrery components ${CMAKE_CURRENT_SOURCE_DIR}/platformer)
    add_test(NAME platformer.has_its_components_in_the_schema
        COMMAND orrery components ${CMAKE_CURRENT_SOURCE_DIR}/platformer --schema)
    set_tests_properties(platformer.lists_its_components PROPERTIES
        PASS_REGULAR_EXPRESSION "Run \\(Custom\\)\n  One try at the hill.\n  state: text = \"playing\"")
    set_tests_properties(platformer.has_its_components_in_the_schema PROPERTIES
        PASS_REGULAR_EXPRESSION "\"Lantern\":[^}]*\"lit\":[^}]*\"boolean\"")
    add_test(NAME platformer.plays_to_both_ends_the_same_on_any_threads
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:orrery> -DSERVER=$<TARGET_FILE:orrery-server>
            -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/platformer_data
            -P ${CMAKE_CURRENT_SOURCE_DIR}/platformer/tests/plays_to_both_ends.cmake)
    set(play ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:orrery>)
    set(script -P ${CMAKE_CURRENT_SOURCE_DIR}/shooter/tests/play.cmake)
    add_test(NAME shooter.has_no_problems COMMAND orrery check ${CMAKE_CURRENT_SOURCE_DIR}/shooter)
    add_test(NAME shooter.is_won_with_one_hash_on_any_threads
        COMMAND ${play} -DINPUT=win.json -DFRAMES=2000 -DSTAGE=won ${script})
    add_test(NAME shooter.is_lost_by_doing_nothing
        COMMAND ${play} -DINPUT=tests/idle.json -DFRAMES=1200 -DSTAGE=lost ${script})
endif()
