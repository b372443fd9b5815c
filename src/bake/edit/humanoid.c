#include "bake/edit/humanoid.h"

#include <string.h>

#include "bake/edit/names.h"
#include "base/math3d.h"
#include "import/bytes.h"

typedef enum side {
    LEFT,
    RIGHT,
    MIDDLE
} side;

/* "DEF-upper_arm.L.001" is the word "upperarm" on the left, number 1. */
typedef struct part_name {
    char word[40];
    side side;
    uint32_t number;
} part_name;

/* Lists of words are in order of preference, each followed by a space. */
typedef struct part {
    const char *title;
    const char *words;
    const char *last_resort; /* words that most rigs use for another part */
} part;

static const part ARM[] = {{"UpperArm", "upperarm uparm arm shldr shldrbend humerus ", "shoulder "},
                           {"LowerArm", "lowerarm forearm lowarm forearmbend elbow radius ", ""},
                           {"Hand", "wrist hand ", ""}};
static const part LEG[] = {{"UpperLeg", "upperleg upleg thigh thighbend femur ", "hip leg "},
                           {"LowerLeg", "lowerleg lowleg calf shin tibia knee leg ", ""},
                           {"Foot", "foot ankle ", ""},
                           {"Toes", "toebase toes toe ball ", ""}};
static const char *const FINGERS[TRP_FINGERS] = {
    "thumb handthumb thumbproximal ", "index handindex findex indexproximal indexfinger ",
    "middle handmiddle fmiddle mid middleproximal middlefinger ", "ring handring fring ringproximal ringfinger ",
    "pinky handpinky fpinky little littleproximal pinkyfinger "};
static const char NOISE_WORDS[] = "def bip cc base b j jnt bn ";

/* Rigify numbers one chain from the hips to the head. */
enum {
    RIGIFY_HIPS = 0,
    RIGIFY_HEAD = 6
};

/* Where the word is in the list, or TRP_NONE. */
static uint32_t rank_in(const char *words, const char *word, size_t length)
{
    for (uint32_t rank = 0; *words != '\0'; rank++, words = strchr(words, ' ') + 1) {
        if (strncmp(words, word, length) == 0 && words[length] == ' ')
            return rank;
    }
    return TRP_NONE;
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return (c >= 'a' && c <= 'z') || (c & 0x80);
}

/* "LHipJoint" has the tokens "L", "Hip" and "Joint". */
static size_t token_length(const char *text)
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

static void add_token(part_name *name, const char *text, size_t length)
{
    const size_t used = strlen(name->word);
    char *token = name->word + used;
    length = TRP_MIN(length, sizeof name->word - 1 - used);
    for (size_t i = 0; i < length; i++)
        token[i] = trp_ascii_lower(text[i]);
    const uint32_t side_rank = rank_in("l r left right ", token, length);
    if (side_rank != TRP_NONE)
        name->side = (side)(side_rank % TRP_SIDES);
    if (side_rank != TRP_NONE || (used == 0 && rank_in(NOISE_WORDS, token, length) != TRP_NONE))
        memset(token, 0, length);
}

static part_name read_name(const char *text)
{
    part_name name = {.side = MIDDLE};
    for (text = trp_bare_name(text); *text != '\0';) {
        if (is_upper(*text) || is_lower(*text)) {
            const size_t length = token_length(text);
            add_token(&name, text, length);
            name.number = 0;
            text += length;
        } else {
            name.number =
                *text >= '0' && *text <= '9' ? name.number % 1000 * 10 + (uint32_t)(*text - '0') : name.number;
            text++;
        }
    }
    /* A name in one case has no tokens. */
    for (side s = LEFT; s <= RIGHT && name.side == MIDDLE; s++) {
        const size_t length = s == LEFT ? 4 : 5;
        if (strncmp(name.word, s == LEFT ? "left" : "right", length) == 0) {
            memmove(name.word, name.word + length, sizeof name.word - length);
            name.side = s;
        }
    }
    return name;
}

typedef struct search {
    const trp_import_desc *desc;
    const trp_rig *rig;
    trp_error *err;
} search;

typedef struct query {
    const char *words;
    side side;
    uint32_t number; /* or TRP_NONE for any */
    uint32_t below;  /* or TRP_NONE for anywhere */
} query;

static uint32_t rank_name(const query *q, const char *text)
{
    const part_name name = read_name(text);
    if (name.side != q->side || (q->number != TRP_NONE && name.number != q->number))
        return TRP_NONE;
    return rank_in(q->words, name.word, strlen(name.word));
}

/* Lower is better: names from the joint map, then Rigify's deforming bones, then bones, then other nodes. */
static uint32_t rank_node(const search *s, const query *q, const trp_source_node *node)
{
    enum {
        TIER = 100
    };
    uint32_t next = 0;
    for (const char *alias; (alias = trp_next_alias(s->desc, node->name, &next));) {
        if (rank_name(q, alias) != TRP_NONE)
            return rank_name(q, alias);
    }
    const uint32_t rank = rank_name(q, node->name);
    const uint32_t tier = strncmp(trp_bare_name(node->name), "DEF", 3) == 0 ? 1 : node->kind == TRP_JOINT_BONE ? 2 : 3;
    return rank == TRP_NONE || node->kind == TRP_JOINT_HELPER ? TRP_NONE : tier * TIER + rank;
}

/* Among equals, the nearest to the root. */
static uint32_t find(const search *s, query q)
{
    const trp_rig *rig = s->rig;
    uint32_t best = TRP_NONE, best_rank = TRP_NONE;
    for (uint32_t node = 0; node < rig->count; node++) {
        const uint32_t rank = rank_node(s, &q, &rig->nodes[node]);
        if (rank == TRP_NONE || rank > best_rank || node == q.below || !trp_rig_holds(rig, q.below, node))
            continue;
        if (rank < best_rank || rig->depths[node] < rig->depths[best]) {
            best = node;
            best_rank = rank;
        }
    }
    return best;
}

static trp_status missing(const search *s, const char *side_name, const char *title)
{
    return TRP_FAIL(s->err, TRP_ERR_NOT_FOUND,
                    "no joint is known to be its %s%s: pair one with that name in a joint map", side_name, title);
}

/* The first three parts must be there. */
static trp_status find_limb(const search *s, const part *parts, uint32_t count, side which, trp_chain *limb)
{
    uint32_t node = TRP_NONE;
    for (limb->count = 0; limb->count < count; limb->nodes[limb->count++] = node) {
        const uint32_t inner = node;
        node = find(s, (query){parts[limb->count].words, which, TRP_NONE, inner});
        if (node == TRP_NONE)
            node = find(s, (query){parts[limb->count].last_resort, which, TRP_NONE, inner});
        if (node == TRP_NONE)
            return limb->count < 3 ? missing(s, which == LEFT ? "Left" : "Right", parts[limb->count].title) : TRP_OK;
    }
    return TRP_OK;
}

static void find_fingers(const search *s, side which, trp_body_side *found)
{
    for (uint32_t finger = 0; finger < TRP_FINGERS; finger++) {
        trp_chain *chain = &found->fingers[finger];
        uint32_t node = found->arm.nodes[2];
        while (chain->count < 3 && (node = find(s, (query){FINGERS[finger], which, TRP_NONE, node})) != TRP_NONE)
            chain->nodes[chain->count++] = node;
        chain->count = chain->count == 3 ? 3 : 0;
    }
}

/* The nodes below `top` down to `bottom`. Of too many, those nearest the top are left out. */
static trp_chain chain_between(const trp_rig *rig, uint32_t top, uint32_t bottom)
{
    uint32_t reversed[TRP_MAX_CHAIN];
    trp_chain chain = {0};
    for (uint32_t node = bottom; node != top && chain.count < TRP_MAX_CHAIN; node = rig->nodes[node].parent) {
        if (rig->nodes[node].kind != TRP_JOINT_HELPER)
            reversed[chain.count++] = node;
    }
    for (uint32_t i = 0; i < chain.count; i++)
        chain.nodes[i] = reversed[chain.count - 1 - i];
    return chain;
}

/* Where the arms are not below the back, as among Rigify's deforming bones, it is the joint just under their height. */
static uint32_t find_chest(const trp_rig *rig, const trp_humanoid *body)
{
    const uint32_t arm = body->sides[LEFT].arm.nodes[0];
    const uint32_t fork = trp_rig_common_ancestor(rig, arm, body->head);
    if (fork != TRP_NONE && fork != body->head && trp_rig_holds(rig, body->hips, fork))
        return fork;
    const trp_vec3 up = trp_vec3_sub(trp_rest_position(rig, body->head), trp_rest_position(rig, body->hips));
    uint32_t chest = rig->nodes[body->head].parent;
    while (chest != body->hips &&
           trp_vec3_dot(trp_vec3_sub(trp_rest_position(rig, chest), trp_rest_position(rig, arm)), up) > 0)
        chest = rig->nodes[chest].parent;
    return chest;
}

static trp_status find_trunk(const search *s, trp_humanoid *body)
{
    const trp_rig *rig = s->rig;
    body->head = find(s, (query){"spine ", MIDDLE, RIGIFY_HEAD, TRP_NONE});
    const uint32_t rigify_hips = find(s, (query){"spine ", MIDDLE, RIGIFY_HIPS, TRP_NONE});
    const uint32_t named_head = find(s, (query){"head ", MIDDLE, TRP_NONE, body->head});
    const bool rigify = body->head != TRP_NONE && rigify_hips != TRP_NONE && named_head == TRP_NONE;
    body->head = rigify ? body->head : find(s, (query){"head ", MIDDLE, TRP_NONE, TRP_NONE});
    if (body->head == TRP_NONE)
        return missing(s, "", "Head");

    const uint32_t thighs =
        trp_rig_common_ancestor(rig, body->sides[LEFT].leg.nodes[0], body->sides[RIGHT].leg.nodes[0]);
    body->hips = rigify ? rigify_hips : trp_rig_common_ancestor(rig, thighs, body->head);
    if (body->hips == TRP_NONE || body->hips == body->head || !trp_rig_holds(rig, body->hips, body->head))
        return TRP_FAIL(s->err, TRP_ERR_NOT_FOUND, "no joint carries both its legs and its head, as hips do");

    const uint32_t chest = find_chest(rig, body);
    body->back = chain_between(rig, body->hips, chest);
    body->neck = chain_between(rig, chest, rig->nodes[body->head].parent);
    for (side which = LEFT; which <= RIGHT; which++) {
        const uint32_t arm = body->sides[which].arm.nodes[0];
        const uint32_t clavicle = find(s, (query){"clavicle collar shoulder ", which, TRP_NONE, TRP_NONE});
        const bool fits = clavicle != TRP_NONE && !trp_rig_holds(rig, arm, clavicle);
        body->sides[which].clavicle = fits ? clavicle : TRP_NONE;
    }
    return TRP_OK;
}

trp_status trp_find_humanoid(const trp_reader *reader, const trp_rig *rig, trp_humanoid *body)
{
    const search s = {reader->desc, rig, reader->err};
    memset(body, 0, sizeof *body);
    for (side which = LEFT; which <= RIGHT; which++) {
        TRP_TRY(find_limb(&s, ARM, TRP_COUNT_OF(ARM), which, &body->sides[which].arm));
        TRP_TRY(find_limb(&s, LEG, TRP_COUNT_OF(LEG), which, &body->sides[which].leg));
        find_fingers(&s, which, &body->sides[which]);
    }
    return find_trunk(&s, body);
}
