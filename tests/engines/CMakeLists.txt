# LÖVE opens a window.
cw_window_test(engines cw_formats)

# For scripts/bench/engines.py.
add_executable(make_engine_files maker/main.cpp)
set_target_properties(make_engine_files PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(make_engine_files PRIVATE cw_formats)
