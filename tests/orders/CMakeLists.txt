cw_test(orders cw_ops cw_fakes Qt6::Test)
