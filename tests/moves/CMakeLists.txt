cw_test(moves cw_desk cw_fakes)
set_tests_properties(moves PROPERTIES RESOURCE_LOCK display)
