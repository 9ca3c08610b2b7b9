function(play out)
    execute_process(COMMAND ${ARENA} --bots 1500 --ticks 400 --fast ${ARGN}
        OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
    set(${out} "${printed}" PARENT_SCOPE)
endfunction()

play(serial --threads 1)
play(parallel --threads 8)
play(reseeded --threads 1 --seed 1)
if(NOT serial STREQUAL parallel)
    message(FATAL_ERROR "On one thread:\n${serial}On eight:\n${parallel}")
elseif(serial STREQUAL reseeded)
    message(FATAL_ERROR "The seed changes nothing:\n${serial}")
endif()
