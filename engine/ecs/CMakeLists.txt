find_package(Threads REQUIRED)

orrery_module(ecs STANDARD 20)
target_link_libraries(orrery_ecs PUBLIC Threads::Threads)

# A system's arithmetic must not depend on how its loop was compiled or where a slice of rows ends, so games get these
# too. Leaving errno alone changes no value, and lets loops with a square root vectorise.
target_compile_options(orrery_ecs PUBLIC
    "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-fast-math;-ffp-contract=off;-fno-math-errno>")

if(ORRERY_TESTS)
    orrery_tests(ecs)
    orrery_test_program(ecs_allocation_tests ecs tests/allocation/steady_frame_test.cpp)
    target_link_libraries(ecs_allocation_tests PRIVATE orrery::ecs)
    target_include_directories(ecs_allocation_tests PRIVATE tests)
    orrery_misuse_tests(ecs tests/misuse.cpp)
endif()
