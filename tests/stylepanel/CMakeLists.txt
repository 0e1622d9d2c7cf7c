cw_test(stylepanel cw_desk)

add_test(NAME stylepanel_at_1.5 COMMAND test_stylepanel "[ratio]")
set_tests_properties(stylepanel_at_1.5 PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=1.5)
set_tests_properties(stylepanel stylepanel_at_1.5 PROPERTIES RESOURCE_LOCK display)
