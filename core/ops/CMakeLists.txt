cw_library(ops PUBLIC cw_render cw_formats cw_generate PRIVATE ZLIB::ZLIB)
set_target_properties(cw_ops PROPERTIES AUTOMOC ON)

file(GLOB sample_film CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/sample/film/*)
qt_add_resources(cw_ops sample_film PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${sample_film})
