# What src/text needs: the libraries that shape and draw glyphs, and the fonts that go into the program.
find_package(Freetype REQUIRED)
find_path(ORRERY_HARFBUZZ_DIR hb.h PATH_SUFFIXES harfbuzz REQUIRED)
find_library(ORRERY_HARFBUZZ harfbuzz REQUIRED)
find_path(ORRERY_FRIBIDI_DIR fribidi.h PATH_SUFFIXES fribidi REQUIRED)
find_library(ORRERY_FRIBIDI fribidi REQUIRED)
target_link_libraries(orrery_render PRIVATE Freetype::Freetype ${ORRERY_HARFBUZZ} ${ORRERY_FRIBIDI})
target_include_directories(orrery_render SYSTEM PRIVATE ${ORRERY_HARFBUZZ_DIR} ${ORRERY_FRIBIDI_DIR})

find_file(ORRERY_TEXT_FONT DejaVuSans.ttf PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES fonts REQUIRED)
find_file(ORRERY_OVERLAY_FONT Inconsolata-Regular.ttf PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES fonts REQUIRED)
set_source_files_properties(src/text/built_in_fonts.cpp PROPERTIES
    COMPILE_DEFINITIONS "ORRERY_TEXT_FONT=\"${ORRERY_TEXT_FONT}\";ORRERY_OVERLAY_FONT=\"${ORRERY_OVERLAY_FONT}\""
    OBJECT_DEPENDS "${ORRERY_TEXT_FONT};${ORRERY_OVERLAY_FONT}")
