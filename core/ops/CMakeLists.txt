cw_library(ops PUBLIC cw_formats PRIVATE cw_recipe)
