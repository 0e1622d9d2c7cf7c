cw_library(pixel PUBLIC cw_media PRIVATE opencv_imgproc)

file(GLOB palettes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/palettes/*.hex)
qt_add_resources(cw_pixel palettes PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${palettes})
