/* What the fuzzers of all readers share. */
#ifndef TESTS_FUZZ_FUZZ_IMPORT_H
#define TESTS_FUZZ_FUZZ_IMPORT_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Imports and bakes the bytes within small limits and with no side files. Aborts if a failure is not explained. */
void fuzz_import(const char *path, const uint8_t *data, size_t size);

#endif
