include("${CMAKE_CURRENT_LIST_DIR}/user.cmake")

# A repository of the files as they are now, whether or not the checkout is one.
file(COPY "${ROOT}/CMakeLists.txt" "${ROOT}/LICENSE" "${ROOT}/cmake" "${ROOT}/engine" "${ROOT}/packaging"
    DESTINATION "${OUTSIDE}/${test}/orrery")
set(git git -C "${OUTSIDE}/${test}/orrery" -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false)
run(${git} init --initial-branch=main)
run(${git} add .)
run(${git} commit --message=Everything)

block_of_the_manual(FetchContent_Declare)
string(REGEX REPLACE "GIT_REPOSITORY [^ \n]+" "GIT_REPOSITORY file://${OUTSIDE}/${test}/orrery" block "${block}")
file(WRITE "${here}/watch/CMakeLists.txt" "${block}")
file(COPY_FILE "${ROOT}/examples/watch_a_frame/main.cpp" "${here}/watch/main.cpp")

# The oldest tools that the core promises to build with, if the system has them.
find_program(compiler NAMES g++-12 "${COMPILER}" NO_CACHE)
set(cmake "${CMAKE_COMMAND}")
execute_process(COMMAND /usr/bin/cmake --version OUTPUT_VARIABLE version)
if(version MATCHES "version 3\\.25")
    set(cmake /usr/bin/cmake)
endif()
run("${cmake}" -S watch -B ../build -G Ninja "-DCMAKE_CXX_COMPILER=${compiler}")
run("${cmake}" --build ../build --target watch --parallel 1)
run("${CMAKE_COMMAND}" "-DPROGRAM=${here}/../build/watch" "-DEXPECTED=${ROOT}/examples/watch_a_frame/output.txt"
    -P "${ROOT}/cmake/expect_output.cmake")

# Compiling the whole engine once more would take minutes, so that is only configured.
file(APPEND "${here}/watch/CMakeLists.txt" "target_link_libraries(watch PRIVATE orrery::builtins orrery::cli orrery::desktop)\n")
run("${CMAKE_COMMAND}" -S watch -B ../whole -G Ninja "-DCMAKE_CXX_COMPILER=${COMPILER}" -DORRERY_ENGINE=ON
    "-DCMAKE_PREFIX_PATH=${ENVIRONMENT}")
run("${NINJA}" -C ../whole -t commands watch SAYS "-march=x86-64-v3[^\n]*particles_src")
finish()
