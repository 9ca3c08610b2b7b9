# From the lowest layer up.
add_subdirectory(ecs)
add_subdirectory(reflect)

if(ORRERY_ENGINE)
    add_subdirectory(app)
    add_subdirectory(components)
    add_subdirectory(scene)
    add_subdirectory(gameplay)
    add_subdirectory(cli)
endif()
