# Stand-ins for the providers, on this machine's loopback address.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(cw_fakes STATIC ${sources})
target_include_directories(cw_fakes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cw_fakes PUBLIC Qt6::Gui PRIVATE PkgConfig::Httplib Threads::Threads)

add_executable(fake_providers program/main.cpp)
set_target_properties(fake_providers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(fake_providers PRIVATE cw_fakes)
