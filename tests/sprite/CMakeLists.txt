cw_test(sprite cw_recipe cw_stage opencv_imgproc)
