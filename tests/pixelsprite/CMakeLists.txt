cw_test(pixelsprite cw_sprite opencv_imgproc)
