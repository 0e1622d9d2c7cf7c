cw_test(pixelate cw_ops)
add_dependencies(test_pixelate cyclewright)
target_compile_definitions(test_pixelate PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
