/* The shaders that the build embeds in a back end, as a table that ends with a NULL name. */
#ifndef TRP_GPU_SHADER_FILE_H
#define TRP_GPU_SHADER_FILE_H

#include <string.h>

typedef struct trp_shader_file {
    const char *name;           /* without its folder */
    const unsigned char *bytes; /* aligned to a word, and followed by a zero */
    size_t size;
} trp_shader_file;

/* NULL if the table has no such file. */
static inline const trp_shader_file *trp_find_shader(const trp_shader_file *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}

#endif
