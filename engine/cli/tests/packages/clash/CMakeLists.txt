orrery_package(SOURCES clash.cpp)
