cw_test(stage cw_stage)
