cw_test(puppet cw_ops)
add_dependencies(test_puppet cyclewright)
target_compile_definitions(test_puppet PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
