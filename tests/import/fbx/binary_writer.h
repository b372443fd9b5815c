/* Writes an ASCII FBX file's records in the binary encoding. */
#ifndef TESTS_FBX_BINARY_WRITER_H
#define TESTS_FBX_BINARY_WRITER_H

#include <troupe/base.h>

typedef struct binary_file {
    uint32_t version;
    bool big_endian, compressed;

    size_t size;
    uint8_t bytes[16384];
} binary_file;

/* Fills in the size and the bytes. */
void write_binary(binary_file *file, const char *text);

#endif
