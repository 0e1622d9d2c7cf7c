cw_test(base cw_base)
