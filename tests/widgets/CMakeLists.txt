# Ratios of 1 and 2 hide uneven pixels.
cw_window_test(widgets cw_widgets Qt6::Test RATIOS 1.25 1.5)
