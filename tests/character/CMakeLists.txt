cw_window_test(character cw_desk cw_fakes)
