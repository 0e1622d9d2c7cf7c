add_library(cyclewright-http MODULE listener.cpp listener.h)
set_target_properties(cyclewright-http PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_include_directories(cyclewright-http PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(cyclewright-http PRIVATE PkgConfig::Httplib Threads::Threads)
