cw_window_test(storypage cw_desk cw_fakes)
