cw_library(motion PUBLIC cw_rig PRIVATE Eigen3::Eigen)
