cw_library(viewport PUBLIC cw_widgets cw_rig PRIVATE Qt6::OpenGL)
