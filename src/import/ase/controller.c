#include "import/ase/controller.h"

#include "base/math3d.h"

/* A Bezier key's flags, as in the 3ds Max SDK's istdplug.h. */
enum {
    IN_TYPE_SHIFT = 7,
    OUT_TYPE_SHIFT = 10,
    TYPE_MASK = 7,
    TANGENT_LINEAR = 1,
    TANGENT_STEP = 2,
    CONSTANT_VELOCITY = 1 << 15
};

typedef struct controller_type {
    const char *block;
    const char *key;
    trp_source_path path;
    trp_ase_curve curve;
} controller_type;

static const controller_type controller_types[] = {
    {"CONTROL_POS_TRACK", "CONTROL_POS_SAMPLE", TRP_PATH_TRANSLATION, TRP_ASE_SAMPLED},
    {"CONTROL_POS_LINEAR", "CONTROL_POS_KEY", TRP_PATH_TRANSLATION, TRP_ASE_LINEAR},
    {"CONTROL_POS_TCB", "CONTROL_TCB_POS_KEY", TRP_PATH_TRANSLATION, TRP_ASE_TCB},
    {"CONTROL_POS_BEZIER", "CONTROL_BEZIER_POS_KEY", TRP_PATH_TRANSLATION, TRP_ASE_BEZIER},
    {"CONTROL_ROT_TRACK", "CONTROL_ROT_SAMPLE", TRP_PATH_ROTATION, TRP_ASE_SAMPLED},
    {"CONTROL_ROT_LINEAR", "CONTROL_ROT_KEY", TRP_PATH_ROTATION, TRP_ASE_LINEAR},
    {"CONTROL_ROT_TCB", "CONTROL_TCB_ROT_KEY", TRP_PATH_ROTATION, TRP_ASE_TCB},
    {"CONTROL_ROT_BEZIER", "CONTROL_ROT_KEY", TRP_PATH_ROTATION, TRP_ASE_BEZIER},
    {"CONTROL_SCALE_TRACK", "CONTROL_SCALE_SAMPLE", TRP_PATH_SCALE, TRP_ASE_SAMPLED},
    {"CONTROL_SCALE_LINEAR", "CONTROL_SCALE_KEY", TRP_PATH_SCALE, TRP_ASE_LINEAR},
    {"CONTROL_SCALE_TCB", "CONTROL_TCB_SCALE_KEY", TRP_PATH_SCALE, TRP_ASE_TCB},
    {"CONTROL_SCALE_BEZIER", "CONTROL_BEZIER_SCALE_KEY", TRP_PATH_SCALE, TRP_ASE_BEZIER}};

/* A turn is a rotation written as its axis times its angle. */
static trp_quat rotation_of(trp_vec3 turn)
{
    return trp_quat_normalize(trp_quat_axis_angle(trp_vec3_normalize(turn), trp_vec3_length(turn)));
}

static trp_vec3 turn_between(trp_quat from, trp_quat to)
{
    const trp_quat q = trp_quat_align(trp_quat_mul(to, trp_quat_conjugate(from)), TRP_QUAT_IDENTITY);
    return trp_vec3_scale(trp_vec3_normalize((trp_vec3){q.x, q.y, q.z}), trp_quat_angle(from, to));
}

static trp_vec3 weighted_sum(trp_vec3 a, float a_weight, trp_vec3 b, float b_weight)
{
    return trp_vec3_add(trp_vec3_scale(a, a_weight), trp_vec3_scale(b, b_weight));
}

/* 3ds Max's angles turn clockwise. */
static trp_status read_turn(trp_words *values, trp_vec3 *turn)
{
    trp_vec3 axis = {0};
    float angle = 0;
    TRP_TRY(trp_expect_vec3(values, &axis));
    TRP_TRY(trp_expect_float(values, &angle));
    *turn = trp_vec3_scale(trp_vec3_normalize(axis), -angle);
    return TRP_OK;
}

static trp_status read_rotation(trp_words *values, trp_ase_curve curve, const trp_ase_key *before, trp_ase_key *key)
{
    TRP_TRY(read_turn(values, &key->change));
    key->value.rotation = rotation_of(key->change);
    if (before && (curve == TRP_ASE_SAMPLED || curve == TRP_ASE_TCB))
        key->value.rotation = trp_quat_normalize(trp_quat_mul(key->value.rotation, before->value.rotation));
    if (before && curve != TRP_ASE_TCB)
        key->change = turn_between(before->value.rotation, key->value.rotation);
    return TRP_OK;
}

static trp_status read_vector(trp_words *values, trp_source_path path, const trp_ase_key *before, trp_ase_key *key)
{
    trp_vec3 scale_axes = {0};
    TRP_TRY(trp_expect_vec3(values, &key->value.vector));
    if (path == TRP_PATH_SCALE && trp_words_remain(values))
        TRP_TRY(read_turn(values, &scale_axes));
    key->value.rotation = rotation_of(scale_axes);
    if (before)
        key->change = trp_vec3_sub(key->value.vector, before->value.vector);
    return TRP_OK;
}

static trp_status read_shape(trp_words *values, const trp_ase_controller *controller, trp_ase_key *key)
{
    if (controller->curve == TRP_ASE_TCB) {
        float *const settings[] = {&key->tension, &key->continuity, &key->bias, &key->ease_in, &key->ease_out};
        for (size_t i = 0; i < TRP_COUNT_OF(settings); i++)
            TRP_TRY(trp_expect_float(values, settings[i]));
    } else if (controller->curve == TRP_ASE_BEZIER && controller->path != TRP_PATH_ROTATION) {
        double flags = 0; /* written as a signed number */
        TRP_TRY(trp_expect_vec3(values, &key->arriving));
        TRP_TRY(trp_expect_vec3(values, &key->leaving));
        TRP_TRY(trp_expect_number(values, &flags));
        key->flags = (uint32_t)(int64_t)fmod(flags, 0x1p32);
    }
    return TRP_OK;
}

static trp_status read_key(trp_words values, trp_ase_controller *controller)
{
    trp_ase_key *key = &controller->keys[controller->key_count];
    const trp_ase_key *before = controller->key_count++ > 0 ? key - 1 : NULL;
    TRP_TRY(trp_expect_number(&values, &key->tick));
    if (before && key->tick < before->tick)
        return TRP_FAIL_ON_LINE(&values, TRP_ERR_CORRUPT, "this key's time is before that of the key before it");
    TRP_TRY(controller->path == TRP_PATH_ROTATION ? read_rotation(&values, controller->curve, before, key)
                                                  : read_vector(&values, controller->path, before, key));
    return trp_words_remain(&values) ? read_shape(&values, controller, key) : TRP_OK;
}

/* The file's tangents are per tick, and each points away from its key. */
static void set_bezier_slopes(trp_ase_key *from, trp_ase_key *to)
{
    const uint32_t out_type = from->flags >> OUT_TYPE_SHIFT & TYPE_MASK;
    const uint32_t in_type = to->flags >> IN_TYPE_SHIFT & TYPE_MASK;
    const float span = (float)(to->tick - from->tick);
    from->leaving = out_type == TANGENT_LINEAR ? to->change : trp_vec3_scale(from->leaving, span);
    to->arriving = in_type == TANGENT_LINEAR ? to->change : trp_vec3_scale(to->arriving, -span);
    to->jumps = out_type == TANGENT_STEP || in_type == TANGENT_STEP;
}

/* Kochanek and Bartels's slopes, corrected for uneven spans as far as the key is continuous. */
static void set_inner_tcb_slopes(trp_ase_key *key)
{
    const trp_ase_key *before = key - 1, *after = key + 1;
    const double both = after->tick - before->tick;
    const float share = both > 0 ? (float)(2 * (key->tick - before->tick) / both) : 1;
    const float c = key->continuity, b = key->bias, slack = (1 - key->tension) / 2;
    const float in = slack * trp_lerp(share, 1, fabsf(c)), out = slack * trp_lerp(2 - share, 1, fabsf(c));
    key->arriving = weighted_sum(key->change, in * (1 - c) * (1 + b), after->change, in * (1 + c) * (1 - b));
    key->leaving = weighted_sum(key->change, out * (1 + c) * (1 + b), after->change, out * (1 - c) * (1 - b));
}

/* The ends have no curvature, before their tension is applied. */
static void set_tcb_slopes(trp_ase_key *keys, uint32_t count)
{
    trp_ase_key *first = keys, *last = keys + count - 1;
    for (trp_ase_key *key = first + 1; key < last; key++)
        set_inner_tcb_slopes(key);
    const trp_vec3 next_slope = count > 2 ? first[1].arriving : last->change;
    const trp_vec3 previous_slope = count > 2 ? last[-1].leaving : last->change;
    first->leaving = trp_vec3_scale(weighted_sum(first[1].change, 1.5F, next_slope, -0.5F), 1 - first->tension);
    last->arriving = trp_vec3_scale(weighted_sum(last->change, 1.5F, previous_slope, -0.5F), 1 - last->tension);
}

static void set_slopes(trp_ase_controller *controller)
{
    const bool bezier = controller->curve == TRP_ASE_BEZIER;
    if (bezier && controller->path != TRP_PATH_ROTATION) {
        for (uint32_t i = 1; i < controller->key_count; i++)
            set_bezier_slopes(&controller->keys[i - 1], &controller->keys[i]);
    } else if ((bezier || controller->curve == TRP_ASE_TCB) && controller->key_count > 1) {
        set_tcb_slopes(controller->keys, controller->key_count);
    }
}

static trp_status read_controller(const trp_ase_file *file, const trp_ase_entry *block, const controller_type *type,
                                  const char *node_name, trp_ase_controller *controller)
{
    const uint32_t count = trp_ase_count(block, type->key);
    if (count < trp_ase_count(block, NULL))
        TRP_TRY(trp_warn(file->reader, "the *%s of '%s' has keys that are not *%s, which are dropped", type->block,
                         node_name, type->key));
    TRP_TRY(trp_reserve_decompressed(file->reader, (uint64_t)count * sizeof(trp_ase_key)));
    *controller = (trp_ase_controller){type->path, type->curve, 0, TRP_NEW(file->reader->scratch, trp_ase_key, count)};
    if (!controller->keys)
        return TRP_FAIL_MEMORY(file->reader->err);
    TRP_ASE_EACH (entry, block, type->key)
        TRP_TRY(read_key(trp_ase_values(file, entry), controller));
    set_slopes(controller);
    if (count > 0 && controller->keys[0].flags & CONSTANT_VELOCITY)
        return trp_warn(file->reader, "'%s' asks for constant velocity, which is dropped: export it sampled",
                        node_name);
    return TRP_OK;
}

trp_status trp_ase_read_controllers(const trp_ase_file *file, const trp_ase_entry *animation, const char *node_name,
                                    trp_ase_controller controllers[TRP_ASE_PATH_COUNT])
{
    TRP_ASE_EACH (block, animation, NULL) {
        const controller_type *type = NULL;
        for (size_t i = 0; i < TRP_COUNT_OF(controller_types); i++)
            type = trp_ase_is(block, controller_types[i].block) ? &controller_types[i] : type;
        if (type)
            TRP_TRY(read_controller(file, block, type, node_name, &controllers[type->path]));
        else if (block->descendant_count > 0)
            TRP_TRY(trp_warn(file->reader, "the controller *%.*s of '%s' is unknown, and is dropped",
                             (int)TRP_MIN(block->keyword_size, 40), block->keyword, node_name));
    }
    return TRP_OK;
}

double trp_ase_departure(const trp_ase_controller *controller, uint32_t key, double sample_ticks)
{
    const trp_ase_key *to = &controller->keys[key];
    if (to->jumps)
        return to->tick;
    return controller->curve == TRP_ASE_SAMPLED ? fmax(to[-1].tick, to->tick - sample_ticks) : to[-1].tick;
}

/* Speeds up evenly over the first share of the span, and slows down evenly over the last. */
static float ease(float u, float first, float last)
{
    const float squeeze = 1 / fmaxf(fmaxf(first, 0) + fmaxf(last, 0), 1);
    first = fmaxf(first, 0) * squeeze;
    last = fmaxf(last, 0) * squeeze;
    const float half_speed = 1 / (2 - first - last);
    if (u < first)
        return half_speed * u * u / first;
    if (1 - u < last)
        return 1 - half_speed * (1 - u) * (1 - u) / last;
    return half_speed * (2 * u - first);
}

/* A Hermite curve, written as the straight line plus a bend so that it serves rotations too. */
static trp_ase_value interpolate(const trp_ase_controller *controller, const trp_ase_key *to, float u)
{
    const trp_ase_key *from = to - 1;
    const trp_vec3 straight = trp_vec3_scale(to->change, u);
    trp_vec3 bend = {0, 0, 0};
    if (controller->curve == TRP_ASE_TCB || controller->curve == TRP_ASE_BEZIER)
        bend = weighted_sum(trp_vec3_sub(from->leaving, to->change), u * (1 - u) * (1 - u),
                            trp_vec3_sub(to->change, to->arriving), u * u * (1 - u));
    if (controller->path == TRP_PATH_ROTATION)
        return (trp_ase_value){
            .rotation = trp_quat_mul(rotation_of(bend), trp_quat_mul(rotation_of(straight), from->value.rotation))};
    return (trp_ase_value){trp_vec3_add(from->value.vector, trp_vec3_add(straight, bend)),
                           trp_quat_slerp(from->value.rotation, to->value.rotation, u)};
}

trp_ase_value trp_ase_evaluate(const trp_ase_controller *controller, double tick, double sample_ticks)
{
    uint32_t next = 0; /* the first key after the tick */
    for (uint32_t end = controller->key_count; next < end;) {
        const uint32_t middle = next + (end - next) / 2;
        if (controller->keys[middle].tick <= tick)
            next = middle + 1;
        else
            end = middle;
    }
    if (next == 0)
        return controller->keys[0].value;
    const trp_ase_key *from = &controller->keys[next - 1], *to = from + 1;
    const double departure = next < controller->key_count ? trp_ase_departure(controller, next, sample_ticks) : tick;
    if (tick <= departure)
        return from->value;
    const float u = (float)((tick - departure) / (to->tick - departure));
    return interpolate(controller, to, ease(u, from->ease_out, to->ease_in));
}
