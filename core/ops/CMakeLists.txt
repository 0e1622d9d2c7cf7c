cw_library(ops PUBLIC cw_render cw_formats cw_generate PRIVATE ZLIB::ZLIB)
set_target_properties(cw_ops PROPERTIES AUTOMOC ON)
