cw_test(dressing cw_ops cw_stage)
add_dependencies(test_dressing cyclewright)
target_compile_definitions(test_dressing PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
