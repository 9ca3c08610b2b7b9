# Plays the input script INPUT on 1 and 8 threads. Both must end in the stage STAGE, and with one hash.
set(game ${CMAKE_CURRENT_LIST_DIR}/..)
foreach(threads 1 8)
    # The best score is kept between runs, so each starts with no data.
    set(data ${CMAKE_CURRENT_BINARY_DIR}/shooter_data_${STAGE})
    file(REMOVE_RECURSE ${data})
    execute_process(COMMAND ${PROGRAM} run ${game} --headless --strict --input ${game}/${INPUT} --frames ${FRAMES}
                            --threads ${threads} --data ${data} --dump -
                    OUTPUT_VARIABLE dump COMMAND_ERROR_IS_FATAL ANY)
    if(NOT dump MATCHES "\"stage\": \"${STAGE}\"" OR NOT dump MATCHES "Score [0-9]+ +Best [0-9]+")
        message(FATAL_ERROR "on ${threads} threads, the round did not end as ${STAGE}:\n${dump}")
    endif()
    string(JSON hash_${threads} GET "${dump}" hash)
endforeach()
if(NOT hash_1 STREQUAL hash_8)
    message(FATAL_ERROR "the hash is ${hash_1} on 1 thread, and ${hash_8} on 8")
endif()
