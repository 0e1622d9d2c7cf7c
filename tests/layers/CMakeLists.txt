cw_test(layers)

# The test tells a header of Qt Widgets from one of Qt Gui by the folder that holds it.
get_target_property(folders Qt6::Widgets INTERFACE_INCLUDE_DIRECTORIES)
find_path(QT_WIDGETS_HEADERS QPushButton PATHS ${folders} NO_DEFAULT_PATH REQUIRED)
target_compile_definitions(test_layers PRIVATE QT_WIDGETS_HEADERS="${QT_WIDGETS_HEADERS}")
