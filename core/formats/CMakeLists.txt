cw_library(formats PUBLIC cw_sprite)
