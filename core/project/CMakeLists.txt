cw_library(project PUBLIC cw_recipe)
