cw_test(dresser cw_widgets Qt6::Test)
