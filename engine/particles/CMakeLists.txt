find_package(hwy REQUIRED)

orrery_module(particles USES view)
# Compiled for the one target that the engine requires, Highway needs only its headers.
target_include_directories(orrery_particles SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(orrery_particles PRIVATE HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES HWY_HEADER_ONLY)

if(ORRERY_TESTS)
    orrery_tests(particles LINK orrery::gameplay orrery_scene_testing)
endif()
