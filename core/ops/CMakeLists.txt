cw_library(ops PUBLIC cw_formats cw_project)
