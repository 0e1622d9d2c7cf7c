add_executable(studio_shots studio_shots.cpp)
set_target_properties(studio_shots PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(studio_shots PRIVATE cw_desk cw_fakes cw_meshes cw_viewport)
