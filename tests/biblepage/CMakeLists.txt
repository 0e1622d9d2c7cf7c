cw_test(biblepage cw_desk cw_fakes)
set_tests_properties(biblepage PROPERTIES RESOURCE_LOCK display)
