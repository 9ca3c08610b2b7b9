# From the lowest layer up.
add_subdirectory(ecs)
