cw_window_test(pixelatepage cw_desk)
