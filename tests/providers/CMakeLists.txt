cw_test(providers cw_generate cw_fakes Qt6::Network)
