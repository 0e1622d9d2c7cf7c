cw_window_test(stylepanel cw_desk RATIOS 1.5)
