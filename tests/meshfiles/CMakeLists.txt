cw_test(meshfiles cw_formats cw_meshes)
