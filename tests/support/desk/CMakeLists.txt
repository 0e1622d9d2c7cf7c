add_library(cw_desk STATIC desk.cpp desk.h drop.h fox_clips.cpp fox_clips.h)
target_link_libraries(cw_desk PUBLIC cw_test_main cw_studio cw_stage Qt6::Test)
