find_package(assimp REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(PNG REQUIRED)

orrery_module(assets USES scene)
target_link_libraries(orrery_assets PRIVATE assimp::assimp libjpeg-turbo::jpeg PNG::PNG)

if(ORRERY_TESTS)
    orrery_tests(assets LINK orrery_scene_testing libjpeg-turbo::turbojpeg PNG::PNG)
endif()
