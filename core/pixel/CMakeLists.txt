cw_library(pixel PUBLIC cw_media PRIVATE opencv_imgproc)
