cw_test(easel cw_desk)
set_target_properties(test_easel PROPERTIES AUTOMOC ON)

add_test(NAME easel_at_1.25 COMMAND test_easel "[ratio]")
set_tests_properties(easel_at_1.25 PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=1.25)
# Windows on one display would take the keyboard from each other.
set_tests_properties(easel easel_at_1.25 PROPERTIES RESOURCE_LOCK display)
