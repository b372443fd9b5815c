/* The syntax of ASE: each entry is *KEYWORD, its values, and perhaps a block of further entries in braces. */
#ifndef TRP_IMPORT_ASE_ENTRIES_H
#define TRP_IMPORT_ASE_ENTRIES_H

#include "import/text/words.h"

/* Entries lie in one array in the file's order, so each is followed by all that its block holds. */
typedef struct trp_ase_entry {
    const char *keyword; /* after the asterisk; the values follow it */
    uint32_t keyword_size;
    uint32_t values_size;
    uint32_t descendant_count;
    uint32_t parent;
} trp_ase_entry;

typedef struct trp_ase_file {
    trp_reader *reader;
    const char *text;
    const trp_ase_entry *root; /* stands for the whole file */
} trp_ase_file;

trp_status trp_ase_parse(trp_reader *reader, trp_ase_file *file);

bool trp_ase_is(const trp_ase_entry *entry, const char *keyword);

/* The next entry directly in the block after `after`, or the first for NULL. A NULL keyword matches any, and a NULL
 * block is empty. */
const trp_ase_entry *trp_ase_next(const trp_ase_entry *block, const trp_ase_entry *after, const char *keyword);

#define TRP_ASE_EACH(entry, block, keyword)                                    \
    for (const trp_ase_entry *(entry) = trp_ase_find(block, keyword); (entry); \
         (entry) = trp_ase_next(block, entry, keyword))

static inline const trp_ase_entry *trp_ase_find(const trp_ase_entry *block, const char *keyword)
{
    return trp_ase_next(block, NULL, keyword);
}

uint32_t trp_ase_count(const trp_ase_entry *block, const char *keyword);

trp_words trp_ase_values(const trp_ase_file *file, const trp_ase_entry *entry);

/* Each reads the block's entry with that keyword, and leaves the result as it was if there is none. */
trp_status trp_ase_float(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, float *value);
trp_status trp_ase_vec3(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, trp_vec3 *value);
trp_status trp_ase_whole(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, uint32_t *value);
trp_status trp_ase_name(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, const char **name);

#endif
