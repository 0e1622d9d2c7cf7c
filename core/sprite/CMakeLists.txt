cw_library(sprite PUBLIC cw_pixel PRIVATE opencv_imgproc opencv_video)
