# Shader graphs are compiled as the game runs.
find_library(ORRERY_SHADERC NAMES shaderc_shared shaderc REQUIRED)
find_path(ORRERY_SHADERC_DIR shaderc/shaderc.hpp REQUIRED)
target_link_libraries(orrery_render PRIVATE ${ORRERY_SHADERC})
target_include_directories(orrery_render SYSTEM PRIVATE ${ORRERY_SHADERC_DIR})
