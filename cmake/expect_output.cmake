# cmake -DPROGRAM=FILE -DEXPECTED=FILE -P expect_output.cmake: fails unless the program succeeds and prints that text.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} expected)
if(NOT printed STREQUAL expected)
    message(FATAL_ERROR "The output differs from ${EXPECTED}:\n${printed}")
endif()
