cw_library(formats PUBLIC cw_sprite cw_motion cw_story PRIVATE assimp::assimp meshoptimizer::meshoptimizer ZLIB::ZLIB)
if(LINUX)
    set_source_files_properties(mesh/assimp_calls.cpp PROPERTIES
        COMPILE_DEFINITIONS CYCLEWRIGHT_ASSIMP_FILE="$<TARGET_SONAME_FILE_NAME:assimp::assimp>")
endif()

file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/engines/*)
qt_add_resources(cw_formats engines PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${templates})
