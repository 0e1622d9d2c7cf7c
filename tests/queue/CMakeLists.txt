cw_test(queue cw_desk cw_fakes)
set_tests_properties(queue PROPERTIES RESOURCE_LOCK display)
