cw_window_test(export cw_desk)
