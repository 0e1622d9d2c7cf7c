cw_library(media
    PUBLIC cw_base Qt6::Gui opencv_core
    PRIVATE opencv_imgproc PkgConfig::FFmpeg PkgConfig::Deflate PkgConfig::WebP ZLIB::ZLIB GIF::GIF
            ${CMAKE_DL_LIBS})
if(LINUX)
    target_link_options(cw_media INTERFACE LINKER:--as-needed)  # see ffmpeg_calls.h
endif()
