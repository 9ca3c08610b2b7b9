orrery_package(SOURCES unfinished.cpp)
