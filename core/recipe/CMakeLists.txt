cw_library(recipe PUBLIC cw_sprite)
