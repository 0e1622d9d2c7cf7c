cw_library(rigging PUBLIC cw_widgets cw_ops PRIVATE cw_render cw_viewport)
