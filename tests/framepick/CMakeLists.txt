cw_test(framepick cw_desk)
set_tests_properties(framepick PROPERTIES RESOURCE_LOCK display)
