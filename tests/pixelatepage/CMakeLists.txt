cw_test(pixelatepage cw_desk)
set_tests_properties(pixelatepage PROPERTIES RESOURCE_LOCK display)
