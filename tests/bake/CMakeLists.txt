cw_test(bake cw_render cw_meshes)
