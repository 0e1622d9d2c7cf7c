cw_library(base PUBLIC Qt6::Core PRIVATE Threads::Threads)
set_target_properties(cw_base PROPERTIES AUTOMOC ON)
