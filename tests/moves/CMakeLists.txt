cw_window_test(moves cw_desk cw_fakes)
