# Takes PROGRAM, SERVER and SCRATCH, a folder for the runs' saved data.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH game)
file(REMOVE_RECURSE ${SCRATCH})

# Sets `state` to the dump. Each name in `store` is a player of its own.
function(play program input frames threads store)
    execute_process(COMMAND ${program} run ${game} --headless --strict --input ${game}/${input} --frames ${frames}
        --threads ${threads} --data ${SCRATCH}/${store} --dump - OUTPUT_VARIABLE dump COMMAND_ERROR_IS_FATAL ANY)
    set(state "${dump}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "Nothing matches ${pattern}")
    endif()
    set(CMAKE_MATCH_1 "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

play(${PROGRAM} win.json 1700 1 winner)
expect("${state}" "\"state\": \"won\", \"score\": ([0-9]+)")
set(score ${CMAKE_MATCH_1})
file(READ ${SCRATCH}/winner/data.json saved)
expect("${saved}" "\"best\": ${score}\n")
expect("${state}" "\"hash\": (\"[0-9a-f]+\")")
set(hash ${CMAKE_MATCH_1})

play(${PROGRAM} win.json 1700 8 threaded)
expect("${state}" "\"hash\": ${hash}")
play(${SERVER} win.json 1700 2 served)
expect("${state}" "\"hash\": ${hash}")

play(${PROGRAM} tests/lose.json 30 1 winner)
expect("${state}" "\"state\": \"paused\"")
play(${PROGRAM} tests/lose.json 1000 1 winner)
expect("${state}" "\"state\": \"lost\"")
play(${PROGRAM} tests/lose.json 5000 1 winner)
expect("${state}" "\"frame\": 1040,")
expect("${state}" "Best score  ${score}\"")
