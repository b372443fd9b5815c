troupe_test(test_base)
