cw_test(errands cw_ops cw_fakes Qt6::Test)
target_sources(test_errands PRIVATE ../orders/shop.cpp)
add_dependencies(test_errands cyclewright)
target_compile_definitions(test_errands PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
