cw_library(sprite PUBLIC cw_media PRIVATE opencv_imgproc opencv_video)
