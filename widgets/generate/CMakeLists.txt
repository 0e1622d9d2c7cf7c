cw_library(generating PUBLIC cw_widgets cw_ops cw_viewport)
