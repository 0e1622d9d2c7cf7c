cw_window_test(bakepage cw_desk cw_meshes cw_viewport)
