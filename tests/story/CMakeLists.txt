cw_test(story cw_project)
