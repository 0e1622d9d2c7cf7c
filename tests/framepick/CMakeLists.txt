cw_window_test(framepick cw_desk)
