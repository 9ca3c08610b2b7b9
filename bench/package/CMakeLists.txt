orrery_package(SOURCES drift.cpp)
