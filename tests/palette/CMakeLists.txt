cw_test(palette cw_formats)
