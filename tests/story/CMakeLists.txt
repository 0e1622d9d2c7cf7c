cw_test(story cw_ops cw_fakes Qt6::Test)
target_sources(test_story PRIVATE ../orders/shop.cpp)
add_dependencies(test_story cyclewright)
target_compile_definitions(test_story PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
