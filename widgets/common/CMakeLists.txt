cw_library(widgets PUBLIC cw_ops Qt6::Widgets PRIVATE Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB looks CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/theme/*)
qt_add_resources(cw_widgets looks PREFIX / BASE ${resources} FILES ${looks})
