cw_test(studio cw_desk)
# Windows on one display would take the keyboard from each other.
set_tests_properties(studio PROPERTIES RESOURCE_LOCK display)
