cw_test(character cw_desk cw_fakes)
set_tests_properties(character PROPERTIES RESOURCE_LOCK display)
