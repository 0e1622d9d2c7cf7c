cw_library(base PUBLIC Qt6::Core PRIVATE Threads::Threads)
