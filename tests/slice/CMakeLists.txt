cw_test(slice cw_ops cw_stage)
