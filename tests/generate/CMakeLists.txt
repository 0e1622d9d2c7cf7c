cw_test(generate cw_desk cw_fakes)
set_tests_properties(generate PROPERTIES RESOURCE_LOCK display)
