cw_library(storyboarding PUBLIC cw_widgets cw_ops)
