cw_test(studio cw_studio cw_stage Qt6::Test)
# Windows on one display would take the keyboard from each other.
set_tests_properties(studio PROPERTIES RESOURCE_LOCK display)
