cw_window_test(wall cw_desk cw_fakes)
