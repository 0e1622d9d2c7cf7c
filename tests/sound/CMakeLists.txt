cw_test(sound cw_story)
