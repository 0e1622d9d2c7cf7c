cw_test(remote cw_fakes PkgConfig::Httplib)
add_dependencies(test_remote cyclewright)
target_compile_definitions(test_remote PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
