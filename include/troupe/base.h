/* Types and rules that every Troupe header shares.
 *
 * Unless a function's comment says otherwise:
 * Units:     metres, seconds and radians; Y is up and space is right-handed; quaternions are xyzw.
 * Ownership: arguments are borrowed for the call only. A destroy function accepts NULL.
 * Threads:   any number of calls may share an object that they take by const pointer. A call that takes it by
 *            plain pointer needs it to itself. There is no global state.
 * Errors:    a call that fails returns the cause, describes it in err (which may be NULL) and changes nothing.
 *            An index out of range, a NULL object or a number that is not finite is TRP_ERR_ARGUMENT. */
#ifndef TROUPE_BASE_H
#define TROUPE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TRP_VERSION_MAJOR 0
#define TRP_VERSION_MINOR 2
#define TRP_VERSION_PATCH 0
#define TRP_VERSION (TRP_VERSION_MAJOR * 10000 + TRP_VERSION_MINOR * 100 + TRP_VERSION_PATCH)

/* On Windows the linker lists the exports, so that the same objects serve the static library and the DLL. */
#if defined(__GNUC__) && !defined(_WIN32)
#define TRP_EXPORT __attribute__((visibility("default")))
#else
#define TRP_EXPORT
#endif

#ifdef __cplusplus
#define TRP_API extern "C" TRP_EXPORT
#else
#define TRP_API TRP_EXPORT
#endif

/* The TRP_VERSION of the library that is running, which may be later than a program's headers. */
TRP_API uint32_t trp_version(void);

/* A descriptor's first field is its size as the caller compiled it, and zero in any other field means the default,
 * so descriptors grow without breaking programs. In C, TRP_DESC(trp_play_desc, .speed = 2) makes one in place.
 * A field named `reserved` must be 0. */
#define TRP_DESC(type, ...) (&(const type){.struct_size = sizeof(type), __VA_ARGS__})

/* No such joint, clip, texture or other indexed thing. */
#define TRP_NONE UINT32_MAX

typedef int32_t trp_status;
enum {
    TRP_OK = 0,
    TRP_ERR_ARGUMENT = 1,    /* the call is wrong */
    TRP_ERR_MEMORY = 2,      /* the allocator or the GPU ran out */
    TRP_ERR_IO = 3,          /* a file could not be read or written */
    TRP_ERR_TRUNCATED = 4,   /* the input ends early */
    TRP_ERR_CORRUPT = 5,     /* the input breaks its format's rules */
    TRP_ERR_UNSUPPORTED = 6, /* valid, but beyond this version, this driver or this evaluator */
    TRP_ERR_LIMIT = 7,       /* past a stated limit, which the message names */
    TRP_ERR_NOT_FOUND = 8,   /* no such name */
    TRP_ERR_GRAPHICS = 9     /* the graphics API refused, or the device was lost */
};

/* The caller owns it, so reporting never allocates. The layout is frozen. */
typedef struct trp_error {
    uint64_t byte_offset; /* into the input; UINT64_MAX if none applies */
    trp_status status;
    char message[500]; /* valid UTF-8 with no control characters, always terminated */
} trp_error;

/* Wherever one is taken, NULL means the C heap. Objects copy the struct and keep using `user`. The layout is frozen. */
typedef struct trp_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as malloc's blocks are; NULL when out of memory */
    void (*release)(void *user, void *block);
    void *user;
} trp_allocator;

/* Wherever one is taken, NULL means the file system. Paths are UTF-8. The layout is frozen. */
typedef struct trp_file_reader {
    /* Lends the whole file until close is called. Returns false if there is no such file. */
    bool (*open)(void *user, const char *path, const void **bytes, size_t *size);
    void (*close)(void *user, const void *bytes); /* may be NULL */
    void *user;
} trp_file_reader;

/* Lends Troupe a game's threads. The layout is frozen. */
typedef struct trp_scheduler {
    /* Calls task(context, i) once for each i below task_count, and returns when all have. Tasks never wait for each
     * other, so they may run in any order and on any threads, the calling one included. */
    void (*run)(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t task_count);
    void *user;
    uint32_t thread_count; /* how many tasks can run at once; at least 1 */
    uint32_t reserved;
} trp_scheduler;

/* Time is an integer, so it never drifts. A millisecond, and a frame at 24, 25, 30, 48, 50, 60, 90, 120 or 144 Hz,
 * is a whole number of ticks. 64 bits last four centuries. */
typedef int64_t trp_ticks;
#define TRP_TICKS_PER_SECOND INT64_C(705600000)

/* Rounds to the nearest tick, and saturates at about 100 years either way. NaN gives 0. */
TRP_API trp_ticks trp_ticks_from_seconds(double seconds);

/* What a clip does at its end, for characters and sprites alike. */
typedef uint32_t trp_play_mode;
enum {
    TRP_PLAY_LOOP = 0,
    TRP_PLAY_CLAMP = 1, /* holds the last frame */
    TRP_PLAY_PING_PONG = 2
};

typedef struct trp_vec3 {
    float x, y, z;
} trp_vec3;

typedef struct trp_quat {
    float x, y, z, w;
} trp_quat;

/* Scales, then rotates, then translates. */
typedef struct trp_transform {
    trp_vec3 translation;
    trp_quat rotation;
    trp_vec3 scale;
} trp_transform;

/* Row-major: m[row][3] is the translation. */
typedef struct trp_mat34 {
    float m[3][4];
} trp_mat34;

#endif
