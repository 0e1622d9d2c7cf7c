cw_test(sprite cw_sprite cw_stage opencv_imgproc)
