cw_library(sound PUBLIC cw_media)
