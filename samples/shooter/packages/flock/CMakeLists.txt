cmake_minimum_required(VERSION 3.25)
project(flock LANGUAGES NONE)
find_package(orrery REQUIRED)

orrery_package(SOURCES src/flock.cpp TESTS tests/flock_test.cpp)
