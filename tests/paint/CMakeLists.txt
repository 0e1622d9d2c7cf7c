cw_test(paint cw_recipe cw_stage)
