# As a shared library, OpenCV's video brings in its dnn and protobuf, which nothing here uses and which add a third to
# each start. So its archive is taken where one lies beside it, as on Debian and Ubuntu.
get_target_property(archive opencv_video LOCATION)
cmake_path(REPLACE_FILENAME archive libopencv_video.a)
if(LINUX AND OpenCV_SHARED AND EXISTS ${archive} AND TARGET opencv_calib3d)
    set(video ${archive} opencv_calib3d)
else()
    set(video opencv_video)
endif()

cw_library(sprite PUBLIC cw_pixel PRIVATE ${video} opencv_imgproc)
