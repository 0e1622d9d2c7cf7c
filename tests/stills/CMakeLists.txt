cw_test(stills cw_ops cw_stage)
