cw_test(score cw_ops cw_stage Qt6::Test)
