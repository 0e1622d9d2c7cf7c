cw_window_test(studio cw_desk)
