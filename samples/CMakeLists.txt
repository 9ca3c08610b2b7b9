set(ORRERY_PACKAGE_TESTS ${ORRERY_TESTS})

# The shooter's package is built with the program, so that the sample plays at once.
add_subdirectory(shooter/packages/flock)
orrery_warnings(flock_package)
add_dependencies(orrery flock_loadable)
