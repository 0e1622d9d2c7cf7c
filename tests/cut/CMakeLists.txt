cw_window_test(cut cw_desk cw_fakes RATIOS 1.5)
add_dependencies(test_cut cyclewright)
target_compile_definitions(test_cut PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
