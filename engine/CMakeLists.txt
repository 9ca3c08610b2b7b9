# From the lowest layer up.
add_subdirectory(ecs)
add_subdirectory(reflect)
