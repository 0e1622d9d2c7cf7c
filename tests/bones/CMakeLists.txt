cw_test(bones cw_meshes cw_motion)
