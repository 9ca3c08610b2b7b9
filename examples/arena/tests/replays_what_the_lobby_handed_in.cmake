set(file ${CMAKE_CURRENT_BINARY_DIR}/arena.replay)
execute_process(COMMAND ${ARENA} --bots 150 --ticks 900 --fast --seed 5 --threads 1 --record ${file}
    OUTPUT_VARIABLE recorded COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${ARENA} --bots 150 --fast --threads 4 --replay ${file}
    OUTPUT_VARIABLE replayed COMMAND_ERROR_IS_FATAL ANY)
if(NOT recorded STREQUAL replayed)
    message(FATAL_ERROR "Recorded:\n${recorded}Replayed:\n${replayed}")
endif()

execute_process(COMMAND ${ARENA} --bots 151 --fast --replay ${file} RESULT_VARIABLE status ERROR_VARIABLE said OUTPUT_QUIET)
if(NOT status EQUAL 1 OR NOT said MATCHES "frame 1 differs from the recording in the resource \"field\"")
    message(FATAL_ERROR "On another field it gave ${status}, and said:\n${said}")
endif()
