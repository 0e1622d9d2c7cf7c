cw_library(framepick PUBLIC cw_widgets cw_ops)
