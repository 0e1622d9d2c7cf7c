cw_test(orders cw_ops cw_fakes cw_stage Qt6::Test)
add_dependencies(test_orders cyclewright)
target_compile_definitions(test_orders PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
