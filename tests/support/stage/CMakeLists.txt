# Films test clips with known answers. It does not link cw_test_main, which would turn optimisation off.
add_library(cw_stage STATIC fox.cpp fox_motion.cpp part.cpp scenery.cpp stage.cpp truth.cpp writers.cpp)
target_include_directories(cw_stage PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cw_stage PUBLIC Qt6::Gui PRIVATE Qt6::Svg opencv_core opencv_imgproc)
target_compile_definitions(cw_stage PUBLIC CYCLEWRIGHT_SAMPLE_DIR="${PROJECT_SOURCE_DIR}/resources/sample")

add_executable(make_sample make_sample.cpp)
set_target_properties(make_sample PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(make_sample PRIVATE cw_stage Qt6::Svg)
