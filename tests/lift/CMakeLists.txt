cw_test(lift cw_ops)
add_dependencies(test_lift cyclewright)
target_compile_definitions(test_lift PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
