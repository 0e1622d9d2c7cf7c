cw_library(rig PUBLIC cw_base Qt6::Gui PRIVATE Eigen3::Eigen meshoptimizer::meshoptimizer)
