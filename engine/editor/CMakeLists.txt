find_package(glfw3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
# Its own package would have every user of it link SDL2.
find_library(ORRERY_IMGUI imgui REQUIRED)
find_path(ORRERY_IMGUI_DIR imgui.h REQUIRED)
find_path(ORRERY_FONT_FOLDER Ubuntu-R.ttf PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES fonts REQUIRED)

# What the editor's sources need, and its tests too.
add_library(orrery_editor_inside INTERFACE)
target_include_directories(orrery_editor_inside INTERFACE src)
target_include_directories(orrery_editor_inside SYSTEM INTERFACE ${ORRERY_IMGUI_DIR})
target_compile_definitions(orrery_editor_inside INTERFACE IMGUI_DEFINE_MATH_OPERATORS GLFW_INCLUDE_NONE)
target_link_libraries(orrery_editor_inside INTERFACE ${ORRERY_IMGUI} glfw Vulkan::Vulkan nlohmann_json::nlohmann_json)

orrery_module(editor USES builtins desktop replay APART src/widgets/fonts.cpp)
target_link_libraries(orrery_editor PRIVATE orrery_editor_inside)
set_source_files_properties(src/widgets/fonts.cpp PROPERTIES
    COMPILE_DEFINITIONS "ORRERY_FONT_FOLDER=\"${ORRERY_FONT_FOLDER}\"")

if(ORRERY_TESTS)
    add_subdirectory(tests/document)
    add_subdirectory(tests/play)
    add_subdirectory(tests/shell)
    add_subdirectory(tests/timings)
    foreach(program IN ITEMS editor_document_tests editor_play_tests editor_shell_tests editor_timings)
        target_include_directories(${program} PRIVATE tests)
    endforeach()
endif()
