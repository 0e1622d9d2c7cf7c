cw_library(render PUBLIC cw_sprite cw_motion PRIVATE opencv_imgproc Eigen3::Eigen)
