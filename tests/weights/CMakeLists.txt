cw_test(weights cw_meshes)
