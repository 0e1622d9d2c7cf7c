cw_window_test(catalogue cw_desk cw_fakes)

add_executable(catalogue_listing listing/main.cpp)
set_target_properties(catalogue_listing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(catalogue_listing PRIVATE cw_generate)
