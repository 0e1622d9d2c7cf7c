cw_window_test(playtest cw_export cw_stage Qt6::Test)
