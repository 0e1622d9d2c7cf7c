cw_test(boardpage cw_desk)
set_tests_properties(boardpage PROPERTIES RESOURCE_LOCK display)
