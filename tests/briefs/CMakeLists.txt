cw_test(briefs cw_ops cw_stage cw_fakes)
