cw_window_test(queue cw_desk cw_fakes)
