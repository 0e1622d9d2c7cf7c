cw_window_test(mending cw_desk cw_fakes)
target_sources(test_mending PRIVATE ${PROJECT_SOURCE_DIR}/tests/easel/opener.h)
set_target_properties(test_mending PROPERTIES AUTOMOC ON)
# CMake unpacks ZIP files on every system.
target_compile_definitions(test_mending PRIVATE CYCLEWRIGHT_CMAKE="${CMAKE_COMMAND}")
