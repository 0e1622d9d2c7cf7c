cw_window_test(scenepage cw_desk)
