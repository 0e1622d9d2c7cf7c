cw_test(bones cw_meshes)
