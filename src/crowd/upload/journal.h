/* The changes that were scattered into one copy of an array, kept on the GPU to be scattered into a second. Picking
 * them out of the first again is slow: NVIDIA's OpenGL driver takes 8 ns for each scattered item of a large buffer. */
#ifndef TRP_CROWD_UPLOAD_JOURNAL_H
#define TRP_CROWD_UPLOAD_JOURNAL_H

#include "gpu/device.h"

enum {
    TRP_JOURNAL_ENTRIES = 32
};

typedef struct trp_journal {
    trp_gpu_buffer buffer;
    uint64_t used_bytes;
    bool is_whole; /* false once a change has been left out */
    uint32_t entry_count;
    struct trp_journal_entry {
        trp_gpu_range packed; /* as crowd_upload.comp reads it */
        uint32_t change_count;
    } entries[TRP_JOURNAL_ENTRIES];
} trp_journal;

#endif
