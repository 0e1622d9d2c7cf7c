cw_test(session cw_widgets cw_stage Qt6::Test)
