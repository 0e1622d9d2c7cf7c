cw_test(board cw_ops cw_stage)
add_dependencies(test_board cyclewright)
target_compile_definitions(test_board PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
