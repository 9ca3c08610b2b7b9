find_package(Jolt REQUIRED)

# The library is a Distribution build whatever ours is, so the definitions that its target picks by configuration would
# give its classes other layouts here than there.
add_library(orrery_jolt INTERFACE)
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${definitions}" definitions)
target_compile_definitions(orrery_jolt INTERFACE ${definitions} JPH_NO_DEBUG)
target_compile_options(orrery_jolt INTERFACE $<TARGET_PROPERTY:Jolt::Jolt,INTERFACE_COMPILE_OPTIONS>)
target_include_directories(orrery_jolt SYSTEM INTERFACE $<TARGET_PROPERTY:Jolt::Jolt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(orrery_jolt INTERFACE $<LINK_ONLY:Jolt::Jolt>)
# For the files that include Jolt, whose classes have no type information to derive from or to check.
set(ORRERY_JOLT_OPTIONS -fno-rtti -fno-sanitize=vptr $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan> CACHE INTERNAL "")

orrery_module(physics USES tiles)
target_link_libraries(orrery_physics PRIVATE orrery_jolt)
file(GLOB jolt_sources CONFIGURE_DEPENDS src/jolt/*.cpp)
set_source_files_properties(${jolt_sources} ${PROJECT_BINARY_DIR}/units/physics_src_jolt.cpp PROPERTIES
    COMPILE_OPTIONS "${ORRERY_JOLT_OPTIONS}")

if(ORRERY_TESTS)
    orrery_tests(physics LINK orrery::gameplay orrery::replay orrery_scene_testing)
endif()
