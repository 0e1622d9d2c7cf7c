add_executable(packing_bench packing_bench.cpp)
set_target_properties(packing_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(packing_bench PRIVATE cw_ops)

add_executable(consistency_bench consistency_bench.cpp)
set_target_properties(consistency_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(consistency_bench PRIVATE cw_ops)

add_executable(film_bench film_bench.cpp)
set_target_properties(film_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(film_bench PRIVATE cw_ops)

add_executable(mesh_files_bench mesh_files_bench.cpp)
set_target_properties(mesh_files_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(mesh_files_bench PRIVATE cw_formats)

add_executable(weights_bench weights_bench.cpp)
set_target_properties(weights_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(weights_bench PRIVATE cw_meshes)

add_executable(puppet_bench puppet_bench.cpp)
set_target_properties(puppet_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(puppet_bench PRIVATE cw_render)

add_executable(brush_bench brush_bench.cpp)
set_target_properties(brush_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(brush_bench PRIVATE cw_studio cw_meshes Qt6::Test)

# Memory is read as Linux reports it.
if(NOT LINUX)
    return()
endif()
add_executable(studio_bench studio_bench.cpp)
set_target_properties(studio_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(studio_bench PRIVATE cw_studio cw_viewport Qt6::Test)
