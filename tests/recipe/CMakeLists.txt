cw_test(recipe cw_ops cw_stage)
