cw_window_test(boardpage cw_desk)
