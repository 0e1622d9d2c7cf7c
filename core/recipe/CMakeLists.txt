cw_library(recipe PUBLIC cw_sprite PRIVATE opencv_imgproc)
