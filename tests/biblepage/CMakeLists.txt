cw_window_test(biblepage cw_desk cw_fakes)
