find_package(OpenAL CONFIG REQUIRED)
find_path(ORRERY_SNDFILE_DIR sndfile.h REQUIRED)
# Both are under the LGPL, so they are linked dynamically.
find_library(ORRERY_SNDFILE_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}sndfile${CMAKE_SHARED_LIBRARY_SUFFIX} REQUIRED)

orrery_module(audio USES sound)
target_include_directories(orrery_audio SYSTEM PRIVATE ${ORRERY_SNDFILE_DIR})
target_link_libraries(orrery_audio PRIVATE OpenAL::OpenAL ${ORRERY_SNDFILE_LIBRARY})

if(ORRERY_TESTS)
    orrery_tests(audio LINK orrery_scene_testing ${ORRERY_SNDFILE_LIBRARY})
endif()
