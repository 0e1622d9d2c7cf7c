cw_library(styling PUBLIC cw_widgets cw_ops)
