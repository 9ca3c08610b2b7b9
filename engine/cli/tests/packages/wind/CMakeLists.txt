orrery_package(SOURCES wind.cpp)
