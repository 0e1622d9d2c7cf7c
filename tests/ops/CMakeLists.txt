cw_test(ops cw_ops cw_stage)
