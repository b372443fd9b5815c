/* What the fuzzers of all readers share. */
#ifndef TESTS_FUZZ_FUZZ_IMPORT_H
#define TESTS_FUZZ_FUZZ_IMPORT_H

#include <troupe/import.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Imports and bakes the bytes within small limits and with no side files. Aborts if a failure is not explained. */
void fuzz_import(const char *path, const uint8_t *data, size_t size);

/* The same with other options, whose size and limits are filled in. Gives the asset to destroy, or NULL. */
trp_asset *fuzz_import_with(const char *path, const uint8_t *data, size_t size, trp_import_desc desc);

#endif
