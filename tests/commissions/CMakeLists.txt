cw_test(commissions cw_ops cw_stage cw_fakes)
add_dependencies(test_commissions cyclewright)
target_compile_definitions(test_commissions PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
