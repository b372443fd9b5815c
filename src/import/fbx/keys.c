/* Reads a curve's keys from either generation of the format, and works out the tangents that are not stored. */
#include "import/fbx/curve.h"

#include <math.h>

enum {
    KEY_STEP = 0x2,
    KEY_CUBIC = 0x8,
    KEY_STEP_NEXT = 0x100,
    KEY_TCB = 0x200,
    KEY_USER = 0x400,
    KEY_CLAMP = 0x1000,
    KEY_TIME_INDEPENDENT = 0x2000,
    KEY_CLAMP_PROGRESSIVE = 0x4000,
    KEY_WEIGHTED_OUT = 0x1000000,
    KEY_WEIGHTED_NEXT_IN = 0x2000000
};

#define PLAIN_WEIGHT (1.0F / 3)

/* What the file says about a key and the span after it. */
typedef struct key_style {
    uint32_t flags;
    float data[3]; /* the slopes out and into the next key; or automatic biases; or tension, continuity and bias */
    float weight_out, next_weight_in;
} key_style;

static const key_style LINEAR_STYLE = {.weight_out = PLAIN_WEIGHT, .next_weight_in = PLAIN_WEIGHT};

static double chord(const fbx_key *from, const fbx_key *to)
{
    return to->time > from->time ? ((double)to->value - from->value) / (to->time - from->time) : 0;
}

/* A key between its neighbours. At either end of the curve the missing neighbour is NULL. */
typedef struct neighbourhood {
    const fbx_key *previous;
    fbx_key *key;
    const fbx_key *next;
} neighbourhood;

static double biased_slope(double slope, double before, double after, double percent)
{
    const double amount = fabs(percent) / 100, pull = (percent > 0 ? after : before) - slope;
    const double excess = fmax(amount - 5, 0);
    return slope + pull * amount + copysign(40 * excess * excess, fabs(pull) > 1e-5 ? pull : percent);
}

/* Keeps the span's control points between the values of its keys. */
static double slope_without_overshoot(const fbx_key *key, double slope, double before, double after)
{
    if (before * after <= 0 || slope * after <= 0)
        return 0;
    const double most = fmin(fabs(before) / key->weight_in, fabs(after) / key->weight_out);
    return copysign(fmin(fabs(slope), most), slope);
}

static double automatic_slope(neighbourhood n, uint32_t flags, double bias_percent)
{
    const double before = n.previous ? chord(n.previous, n.key) : 0, after = n.next ? chord(n.key, n.next) : 0;
    if ((flags & KEY_CLAMP) && ((n.previous && before == 0) || (n.next && after == 0)))
        return 0;
    double slope = before + after;
    if (n.previous && n.next && n.next->time > n.previous->time) {
        slope = chord(n.previous, n.next);
        if (!(flags & KEY_TIME_INDEPENDENT)) {
            const double u = (n.key->time - n.previous->time) / (n.next->time - n.previous->time);
            slope = biased_slope((slope + before * (1 - u) + after * u) / 2, before, after, bias_percent);
        }
    } else if (!(flags & KEY_TIME_INDEPENDENT)) {
        slope = biased_slope(slope, slope, slope, bias_percent);
    }
    return flags & KEY_CLAMP_PROGRESSIVE ? slope_without_overshoot(n.key, slope, before, after) : slope;
}

/* Kochanek and Bartels' tangents. */
static void set_tcb_slopes(neighbourhood n, const float data[3])
{
    const double tension = data[0], continuity = data[1], bias = data[2];
    const double scale = (1 - tension) * (n.previous && n.next ? 0.5 : 1);
    const double before = n.previous ? chord(n.previous, n.key) * (1 + bias) * scale : 0;
    const double after = n.next ? chord(n.key, n.next) * (1 - bias) * scale : 0;
    n.key->slope_in = (float)(before * (1 - continuity) + after * (1 + continuity));
    n.key->slope_out = (float)(before * (1 + continuity) + after * (1 - continuity));
}

/* Finishes key i, whose incoming side the key before has already set, and starts the next one. */
static void apply_style(fbx_curve *curve, uint32_t i, const key_style *style)
{
    fbx_key *key = &curve->keys[i], *next = i + 1 < curve->key_count ? key + 1 : NULL;
    const neighbourhood n = {i > 0 ? key - 1 : NULL, key, next};
    float next_slope_in = style->data[1];
    if (i == 0)
        key->weight_in = PLAIN_WEIGHT;
    key->weight_out = style->weight_out;
    if (style->flags & KEY_STEP) {
        key->span = style->flags & KEY_STEP_NEXT ? FBX_SPAN_NEXT : FBX_SPAN_HOLD;
        next_slope_in = 0;
    } else if (!(style->flags & KEY_CUBIC)) {
        key->span = FBX_SPAN_LINEAR;
        key->slope_out = next_slope_in = next ? (float)chord(key, next) : key->slope_in;
    } else if (style->flags & KEY_TCB) {
        key->span = FBX_SPAN_CUBIC;
        set_tcb_slopes(n, style->data);
        next_slope_in = 0;
    } else if (style->flags & KEY_USER) {
        key->span = FBX_SPAN_CUBIC;
        key->slope_out = style->data[0];
    } else {
        key->span = FBX_SPAN_CUBIC;
        key->slope_in = (float)automatic_slope(n, style->flags, -key->slope_in);
        key->slope_out = (float)automatic_slope(n, style->flags, style->data[0]);
    }
    if (i == 0)
        key->slope_in = key->slope_out;
    if (next) {
        next->slope_in = next_slope_in;
        next->weight_in = style->next_weight_in;
    }
}

static trp_status allocate_keys(trp_reader *reader, fbx_curve *curve, uint32_t count)
{
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)count * sizeof(fbx_key)));
    curve->keys = TRP_NEW(reader->scratch, fbx_key, count);
    curve->key_count = count;
    return curve->keys ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

/* A time that falls is taken as the one before it. */
static void set_key(fbx_curve *curve, uint32_t i, double time, double value)
{
    curve->keys[i].time = i > 0 && time < curve->keys[i - 1].time ? curve->keys[i - 1].time : time;
    curve->keys[i].value = (float)value;
}

static key_style unpack_style(int64_t flags, const int64_t words[4])
{
    key_style style = LINEAR_STYLE;
    style.flags = (uint32_t)flags;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t bits = (uint32_t)words[i];
        memcpy(&style.data[i], &bits, sizeof bits);
    }
    if (style.flags & KEY_WEIGHTED_OUT)
        style.weight_out = (float)((uint32_t)words[2] & 0xffff) / 10000;
    if (style.flags & KEY_WEIGHTED_NEXT_IN)
        style.next_weight_in = (float)((uint32_t)words[2] >> 16) / 10000;
    return style;
}

/* From version 7000: parallel arrays of times and values, and styles that each cover a run of keys. */
static trp_status read_arrays(const fbx_tree *tree, const fbx_record *record, double ticks_per_second, fbx_curve *curve)
{
    trp_arena *arena = tree->reader->scratch;
    fbx_integers times, flags, words, runs;
    fbx_reals values;
    TRP_TRY(trp_fbx_integers(tree, arena, record, "KeyTime", &times));
    TRP_TRY(trp_fbx_reals(tree, arena, record, "KeyValueFloat", &values));
    TRP_TRY(trp_fbx_integers(tree, arena, record, "KeyAttrFlags", &flags));
    TRP_TRY(trp_fbx_float_bits(tree, arena, record, "KeyAttrDataFloat", &words));
    TRP_TRY(trp_fbx_integers(tree, arena, record, "KeyAttrRefCount", &runs));
    if (times.count != values.count)
        return TRP_FAIL(tree->reader->err, TRP_ERR_CORRUPT, "an animation curve has %u key times but %u values",
                        times.count, values.count);
    if (flags.count < runs.count || words.count / 4 < runs.count)
        return TRP_FAIL(tree->reader->err, TRP_ERR_CORRUPT, "an animation curve lacks some of its key attributes");

    TRP_TRY(allocate_keys(tree->reader, curve, times.count));
    for (uint32_t i = 0; i < times.count; i++)
        set_key(curve, i, (double)times.items[i] / ticks_per_second, values.items[i]);
    key_style style = LINEAR_STYLE;
    int64_t left_in_run = 0;
    for (uint32_t i = 0, run = 0; i < times.count; i++) {
        for (; left_in_run == 0 && run < runs.count; run++) {
            style = unpack_style(flags.items[run], &words.items[(size_t)run * 4]);
            left_in_run = TRP_MAX(runs.items[run], 0);
        }
        apply_style(curve, i, &style);
        left_in_run--;
    }
    return TRP_OK;
}

/* Before version 7000: one list, in which letters say what follows each time and value. */
typedef struct key_list {
    const fbx_record *record;
    uint32_t at;
    int64_t version;
} key_list;

static int64_t next_integer(key_list *list)
{
    return trp_fbx_integer(list->record, list->at++, 0);
}

static float next_real(key_list *list)
{
    return (float)trp_fbx_real(list->record, list->at++, 0);
}

static bool read_weight_group(key_list *list, key_style *style)
{
    const int64_t letter = next_integer(list);
    if (letter == 'r' || letter == 'a')
        style->weight_out = next_real(list);
    if (letter == 'l' || letter == 'a')
        style->next_weight_in = next_real(list);
    return letter == 'n' || letter == 'c' || letter == 'r' || letter == 'l' || letter == 'a';
}

static bool read_cubic_style(key_list *list, key_style *style)
{
    const int64_t letter = next_integer(list);
    uint32_t unused_numbers = 0, weight_groups = 0;
    style->flags = KEY_CUBIC | KEY_TIME_INDEPENDENT | KEY_CLAMP_PROGRESSIVE;
    if (letter == 's' || letter == 'b') {
        style->flags = KEY_CUBIC | KEY_USER;
        style->data[0] = next_real(list);
        style->data[1] = next_real(list);
        weight_groups = list->version > 4003;
    } else if (letter == 'a') {
        weight_groups = list->version > 4004;
    } else if (letter == 'p' || letter == 'q') {
        unused_numbers = 2;
        weight_groups = list->version > 4004 ? 2 : 1;
    } else if (letter == 't') {
        unused_numbers = 3;
    } else if (letter == 'd') {
        unused_numbers = weight_groups = 1;
    } else {
        return false;
    }
    list->at += unused_numbers;
    for (uint32_t i = 0; i < weight_groups; i++) {
        if (!read_weight_group(list, style))
            return false;
    }
    return true;
}

static bool read_legacy_style(key_list *list, key_style *style)
{
    *style = LINEAR_STYLE;
    const int64_t letter = next_integer(list);
    if (letter == 'U')
        return read_cubic_style(list, style);
    if (letter == 'C')
        style->flags = list->version > 4003 && next_integer(list) == 'n' ? KEY_STEP | KEY_STEP_NEXT : KEY_STEP;
    return letter == 'C' || letter == 'L';
}

static trp_status read_list(const fbx_tree *tree, const fbx_record *channel, double ticks_per_second, fbx_curve *curve)
{
    trp_error *err = tree->reader->err;
    key_list list = {trp_fbx_child(channel, "Key"), 0, trp_fbx_integer(trp_fbx_child(channel, "KeyVer"), 0, 4005)};
    const int64_t count = trp_fbx_integer(trp_fbx_child(channel, "KeyCount"), 0, 0);
    if (count < 0 || count > list.record->value_count / 3)
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "an animation channel has fewer keys than its KeyCount");
    TRP_TRY(allocate_keys(tree->reader, curve, (uint32_t)count));
    key_style *styles = TRP_NEW(tree->reader->scratch, key_style, curve->key_count);
    if (!styles)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < curve->key_count; i++) {
        const double time = (double)next_integer(&list) / ticks_per_second;
        set_key(curve, i, time, next_real(&list));
        if (!read_legacy_style(&list, &styles[i]))
            return TRP_FAIL(err, TRP_ERR_CORRUPT, "key %u of an animation channel has an unknown kind", i);
    }
    for (uint32_t i = 0; i < curve->key_count; i++)
        apply_style(curve, i, &styles[i]);
    return TRP_OK;
}

/* Turns each span that holds its next key's value into a plain step, just after its own key. */
static trp_status split_early_steps(trp_reader *reader, fbx_curve *curve)
{
    const fbx_curve old = *curve;
    uint32_t early_steps = 0;
    for (uint32_t i = 0; i + 1 < old.key_count; i++)
        early_steps += old.keys[i].span == FBX_SPAN_NEXT;
    if (early_steps == 0)
        return TRP_OK;
    TRP_TRY(allocate_keys(reader, curve, old.key_count + early_steps));
    fbx_key *key = curve->keys;
    for (uint32_t i = 0; i < old.key_count; i++) {
        *key++ = old.keys[i];
        if (old.keys[i].span != FBX_SPAN_NEXT || i + 1 == old.key_count)
            continue;
        key[-1].span = FBX_SPAN_HOLD;
        *key++ = (fbx_key){.time = fmin(old.keys[i].time + FBX_STEP_DELAY_S, old.keys[i + 1].time),
                           .value = old.keys[i + 1].value,
                           .span = FBX_SPAN_HOLD};
    }
    return TRP_OK;
}

static fbx_extrapolation read_extrapolation(const fbx_record *record)
{
    const int64_t letter = trp_fbx_integer(trp_fbx_child(record, "Type"), 0, 'C');
    const int64_t cycles = trp_fbx_integer(trp_fbx_child(record, "Repetition"), 0, -1);
    const fbx_extrapolation_mode mode = letter == 'K'   ? FBX_EXTRAPOLATE_SLOPE
                                        : letter == 'R' ? FBX_EXTRAPOLATE_REPEAT
                                        : letter == 'M' ? FBX_EXTRAPOLATE_MIRROR
                                        : letter == 'A' ? FBX_EXTRAPOLATE_ACCUMULATE
                                                        : FBX_EXTRAPOLATE_HOLD;
    return (fbx_extrapolation){mode, cycles < 0 ? INFINITY : (double)cycles};
}

static void summarise(fbx_curve *curve)
{
    const fbx_key *keys = curve->keys;
    const double spacing = (keys[curve->key_count - 1].time - keys[0].time) / TRP_MAX(curve->key_count - 1, 1);
    float lowest = keys[0].value, highest = keys[0].value;
    curve->constant = curve->evenly_keyed = true;
    for (uint32_t i = 0; i < curve->key_count; i++) {
        lowest = TRP_MIN(lowest, keys[i].value);
        highest = TRP_MAX(highest, keys[i].value);
        curve->constant &= keys[i].value == keys[0].value && keys[i].slope_in == 0 && keys[i].slope_out == 0;
        curve->evenly_keyed &= fabs(keys[i].time - keys[0].time - i * spacing) <= spacing / 100;
    }
    curve->range = highest - lowest;
}

trp_status trp_fbx_read_curve(const fbx_tree *tree, const fbx_record *record, double ticks_per_second,
                              fbx_curve **curve)
{
    trp_reader *reader = tree->reader;
    fbx_curve result = {.before = read_extrapolation(trp_fbx_child(record, "Pre-Extrapolation")),
                        .after = read_extrapolation(trp_fbx_child(record, "Post-Extrapolation"))};
    *curve = NULL;
    if (trp_fbx_child(record, "Key"))
        TRP_TRY(read_list(tree, record, ticks_per_second, &result));
    else
        TRP_TRY(read_arrays(tree, record, ticks_per_second, &result));
    if (result.key_count == 0)
        return TRP_OK;
    TRP_TRY(split_early_steps(reader, &result));
    summarise(&result);
    *curve = TRP_COPY(reader->scratch, fbx_curve, &result, 1);
    return *curve ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}
