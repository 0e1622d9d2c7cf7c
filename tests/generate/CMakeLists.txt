cw_window_test(generate cw_desk cw_fakes)
