cw_test(catalogue cw_generate)
