cw_library(formats PUBLIC cw_sprite cw_motion)

file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/engines/*)
qt_add_resources(cw_formats engines PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${templates})
