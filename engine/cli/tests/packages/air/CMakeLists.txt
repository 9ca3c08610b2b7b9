orrery_package(SOURCES air.cpp)
