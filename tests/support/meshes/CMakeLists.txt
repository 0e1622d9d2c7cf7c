# Makes meshes with known joints. It does not link cw_test_main, which would turn optimisation off.
add_library(cw_meshes STATIC capsules.cpp made_creature.cpp made_humanoid.cpp)
target_link_libraries(cw_meshes PUBLIC cw_rig)
