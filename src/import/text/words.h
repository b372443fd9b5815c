/* A cursor over text that is made of words and numbers between blanks, as BVH and ASE are. */
#ifndef TRP_IMPORT_TEXT_WORDS_H
#define TRP_IMPORT_TEXT_WORDS_H

#include "import/bytes.h"
#include "import/text/text.h"

typedef struct trp_words {
    trp_reader *reader;
    const char *text; /* where the file starts, for line numbers */
    const char *at;
    const char *end;
} trp_words;

/* Skips blanks, and says whether anything follows. */
bool trp_words_remain(trp_words *words);

/* Takes the word if it comes next, in any case. A word that ends in a letter must not run on into another. */
bool trp_take_word(trp_words *words, const char *word);

/* These take what comes next or fail. Numbers may have a decimal comma, and must fit a float. */
trp_status trp_expect_word(trp_words *words, const char *word);
trp_status trp_expect_number(trp_words *words, double *value);
trp_status trp_expect_float(trp_words *words, float *value);
trp_status trp_expect_vec3(trp_words *words, trp_vec3 *value);
trp_status trp_expect_count(trp_words *words, uint32_t *count);

/* Says that `expected` does not come next, and what does: TRP_ERR_TRUNCATED if the file ends there. */
trp_status trp_unexpected(trp_words *words, const char *expected);

/* The line that the cursor is on, from 1. It counts them, so it is for messages. */
size_t trp_line_number(const trp_words *words);

#define TRP_FAIL_ON_LINE(words, status, ...)                               \
    (trp_error_set((words)->reader->err, status, UINT64_MAX, __VA_ARGS__), \
     trp_error_prefix((words)->reader->err, "line %zu", trp_line_number(words)), (status))

#endif
