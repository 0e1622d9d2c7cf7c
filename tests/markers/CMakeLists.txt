cw_test(markers cw_meshes)
