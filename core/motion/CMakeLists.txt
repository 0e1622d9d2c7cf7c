cw_library(motion PUBLIC cw_rig PRIVATE Eigen3::Eigen)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/motions/*.json)
qt_add_resources(cw_motion motions PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${presets})
