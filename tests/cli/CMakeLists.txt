cw_test(cli cw_base cw_stage)
add_dependencies(test_cli cyclewright)
target_compile_definitions(test_cli PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
