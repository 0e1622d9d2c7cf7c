cw_test(wall cw_desk cw_fakes)
set_tests_properties(wall PROPERTIES RESOURCE_LOCK display)
