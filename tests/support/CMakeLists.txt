# Catch2's runner is slow to compile and its speed does not matter.
add_library(cw_test_main STATIC main.cpp)
target_compile_options(cw_test_main PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
target_include_directories(cw_test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cw_test_main PUBLIC Catch2::Catch2 Qt6::Widgets)
target_compile_definitions(cw_test_main PUBLIC CYCLEWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the product, so their own code is compiled for a quick build.
target_compile_options(cw_test_main INTERFACE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

add_subdirectory(stage)
add_subdirectory(desk)
add_subdirectory(fakes)
add_subdirectory(meshes)
