cw_library(project PUBLIC cw_formats cw_recipe cw_render cw_story)
set_target_properties(cw_project PROPERTIES AUTOMOC ON)
