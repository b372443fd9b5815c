#include "bake/retarget/part_words.h"

#include <string.h>

#include "bake/edit/names.h"
#include "import/bytes.h"

/* Words that qualify a part, numbered after those that name one. */
enum {
    LEFT = TRP_WORD_LITTLE + 1,
    RIGHT,
    UPPER,
    LOWER,
    PALM,
    AUXILIARY,
    END,
    DEFORMS,
    FILLER,
    MEANINGS,
    LONGEST_RUN = 24 /* of letters that is searched for words */
};

/* Each word is followed by a space. */
static const char *const WORDS[MEANINGS] = {
    [TRP_WORD_NONE] = "",
    [TRP_WORD_HIP] = "hips hip pelvis ",
    [TRP_WORD_NECK] = "neck ",
    [TRP_WORD_HEAD] = "head ",
    [TRP_WORD_CLAVICLE] = "clavicle collar scapula ",
    [TRP_WORD_SHOULDER] = "shoulder ",
    [TRP_WORD_ARM] = "arm ",
    [TRP_WORD_UPPER_ARM] = "shldr humerus ",
    [TRP_WORD_LOWER_ARM] = "radius ",
    [TRP_WORD_ELBOW] = "elbow ",
    [TRP_WORD_WRIST] = "wrist ",
    [TRP_WORD_HAND] = "hand ",
    [TRP_WORD_LEG] = "leg ",
    [TRP_WORD_UPPER_LEG] = "thigh femur ",
    [TRP_WORD_LOWER_LEG] = "calf shin tibia ",
    [TRP_WORD_KNEE] = "knee ",
    [TRP_WORD_ANKLE] = "ankle ",
    [TRP_WORD_FOOT] = "foot ",
    [TRP_WORD_TOES] = "toes toe ball ",
    [TRP_WORD_FINGER] = "fingers finger ",
    [TRP_WORD_THUMB] = "thumb ",
    [TRP_WORD_INDEX] = "index pointer ",
    [TRP_WORD_MIDDLE] = "middle mid ",
    [TRP_WORD_RING] = "ring ",
    [TRP_WORD_LITTLE] = "little pinky ",
    [LEFT] = "left l lf ",
    [RIGHT] = "right r rt ",
    [UPPER] = "upper up ",
    [LOWER] = "lower low fore ",
    [PALM] = "palm metacarpal carpal in ",
    [AUXILIARY] = "ik fk ctrl control pole target effector twist roll mch org tweak socket ",
    [END] = "end nub tip ",
    [DEFORMS] = "def ",
    [FILLER] = "base bend bone ",
};

typedef struct name_reader {
    trp_word word;
    uint64_t seen; /* a bit for each meaning */
} name_reader;

static bool has_seen(const name_reader *reader, uint32_t meaning)
{
    return (reader->seen >> meaning & 1) != 0;
}

/* The last part named counts, as in "HandThumb", but "IndexFinger" stays an index finger. */
static name_reader with_meaning(name_reader reader, uint32_t meaning)
{
    reader.seen |= UINT64_C(1) << meaning;
    if (meaning <= TRP_WORD_LITTLE && (meaning != TRP_WORD_FINGER || reader.word < TRP_WORD_FINGER))
        reader.word = (trp_word)meaning;
    return reader;
}

/* Takes the letters only if they are known words throughout: "leftupleg" is, and "armature" is not. */
static bool read_words(name_reader *reader, const char *letters)
{
    for (uint32_t meaning = 0; *letters != '\0' && meaning < MEANINGS; meaning++) {
        for (const char *word = WORDS[meaning]; *word != '\0'; word = strchr(word, ' ') + 1) {
            const size_t length = strcspn(word, " ");
            name_reader further = with_meaning(*reader, meaning);
            if (strncmp(word, letters, length) == 0 && read_words(&further, letters + length)) {
                *reader = further;
                return true;
            }
        }
    }
    return *letters == '\0';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return (c >= 'a' && c <= 'z') || (c & 0x80);
}

/* "LHipJoint" has the runs "L", "Hip" and "Joint". */
static size_t run_length(const char *text)
{
    size_t length = 1;
    if (is_upper(text[0]) && is_upper(text[1])) {
        while (is_upper(text[length]) && !is_lower(text[length + 1]))
            length++;
        return length;
    }
    while (is_lower(text[length]))
        length++;
    return length;
}

static trp_word qualified_word(const name_reader *reader)
{
    const bool arm = reader->word == TRP_WORD_ARM, leg = reader->word == TRP_WORD_LEG;
    if ((arm || leg) && has_seen(reader, UPPER))
        return arm ? TRP_WORD_UPPER_ARM : TRP_WORD_UPPER_LEG;
    if ((arm || leg) && has_seen(reader, LOWER))
        return arm ? TRP_WORD_LOWER_ARM : TRP_WORD_LOWER_LEG;
    if (reader->word >= TRP_WORD_FINGER && has_seen(reader, TRP_WORD_TOES))
        return TRP_WORD_NONE; /* one toe of five */
    const bool palm = has_seen(reader, PALM) && (reader->word > TRP_WORD_THUMB || reader->word == TRP_WORD_NONE);
    return palm ? TRP_WORD_FINGER : reader->word;
}

trp_part_name trp_read_part_name(const char *name)
{
    name_reader reader = {0};
    uint32_t unknown_words = 0;
    for (const char *text = trp_bare_name(name); *text != '\0';) {
        if (!is_upper(*text) && !is_lower(*text)) {
            text++;
            continue;
        }
        const size_t length = run_length(text);
        char letters[LONGEST_RUN + 1] = "";
        for (size_t i = 0; i < length && i < LONGEST_RUN; i++)
            letters[i] = trp_ascii_lower(text[i]);
        unknown_words += !read_words(&reader, letters);
        text += length;
    }
    const bool left = has_seen(&reader, LEFT), right = has_seen(&reader, RIGHT);
    const trp_side side = left ? TRP_LEFT : TRP_RIGHT;
    return (trp_part_name){.word = qualified_word(&reader),
                           .side = left == right ? TRP_MIDDLE : side,
                           .unknown_words = unknown_words,
                           .auxiliary = has_seen(&reader, AUXILIARY),
                           .end = has_seen(&reader, END),
                           .deforms = has_seen(&reader, DEFORMS)};
}
