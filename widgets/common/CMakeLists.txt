# What two workspaces need lives here.
cw_library(widgets PUBLIC cw_ops Qt6::Widgets PRIVATE Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB looks CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/theme/*)
qt_add_resources(cw_widgets looks PREFIX / BASE ${resources} FILES ${looks})

# The viewport is a library of its own, so that the rest need not link OpenGL.
get_target_property(sources cw_widgets SOURCES)
list(FILTER sources EXCLUDE REGEX "/widgets/common/viewport/")
set_target_properties(cw_widgets PROPERTIES SOURCES "${sources}")
add_subdirectory(viewport)
