cw_window_test(easel cw_desk RATIOS 1.25)
set_target_properties(test_easel PROPERTIES AUTOMOC ON)
