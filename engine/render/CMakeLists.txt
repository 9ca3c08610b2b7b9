find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc)
find_path(ORRERY_VMA_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)
# Without these two, the program has only the drivers and layers that are installed where it runs.
find_file(ORRERY_SOFTWARE_DRIVER lvp_icd.x86_64.json PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/vulkan/icd.d)
find_path(ORRERY_LAYER_DIR VkLayer_khronos_validation.json
    PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/vulkan/explicit_layer.d)

orrery_module(render USES view APART src/text/built_in_fonts.cpp src/vulkan/vma.cpp)
target_link_libraries(orrery_render PRIVATE Vulkan::Vulkan ${CMAKE_DL_LIBS})
target_include_directories(orrery_render SYSTEM PRIVATE ${ORRERY_VMA_DIR})

include(text.cmake)
include(graph.cmake)

# What src/embedded.hpp declares.
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded)
set(definitions)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
file(GLOB shader_includes CONFIGURE_DEPENDS shaders/*.glsl)
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} name)
    add_custom_command(OUTPUT ${embedded}/${name}.inc DEPENDS ${shader} ${shader_includes} COMMENT "Compiling ${file}"
        COMMAND Vulkan::glslc --target-env=vulkan1.2 -O -Werror -mfmt=num -o ${embedded}/${name}.inc ${shader} VERBATIM)
    target_sources(orrery_render PRIVATE ${embedded}/${name}.inc)
    string(APPEND definitions "constexpr std::uint32_t ${name}_words[] = {\n#include \"${name}.inc\"\n};\n"
        "constinit const Shader ${name} = ${name}_words;\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/quad_shell.glsl)
file(READ shaders/quad_shell.glsl quad_shell)
configure_file(src/embedded.cpp.in ${embedded}/embedded.cpp @ONLY)
target_sources(orrery_render PRIVATE ${embedded}/embedded.cpp)

if(ORRERY_TESTS)
    orrery_tests(render LINK Vulkan::Vulkan orrery_scene_testing)
    target_include_directories(render_tests PRIVATE src ../app/tests)
endif()
