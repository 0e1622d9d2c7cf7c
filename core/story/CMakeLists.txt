cw_library(story PUBLIC cw_sound cw_sprite PRIVATE opencv_imgproc)
