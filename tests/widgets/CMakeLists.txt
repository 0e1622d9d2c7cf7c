cw_test(widgets cw_widgets Qt6::Test)

# Ratios of 1 and 2 hide uneven pixels, and Qt fixes the ratio when a program starts.
foreach(ratio 1.25 1.5)
    add_test(NAME widgets_at_${ratio} COMMAND test_widgets "[ratio]")
    set_tests_properties(widgets_at_${ratio} PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${ratio} RESOURCE_LOCK display)
endforeach()
# Windows on one display would take the keyboard from each other.
set_tests_properties(widgets PROPERTIES RESOURCE_LOCK display)
