cw_test(bible cw_ops cw_stage cw_fakes)
add_dependencies(test_bible cyclewright)
target_compile_definitions(test_bible PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
