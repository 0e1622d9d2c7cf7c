cw_test(grid cw_pixel opencv_imgproc)
