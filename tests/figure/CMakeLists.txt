cw_test(figure cw_render)
