/* From world matrices and controllers to rest transforms and tracks. */
#include <string.h>

#include "base/math3d.h"
#include "import/ase/scene.h"
#include "import/shear.h"

#define ROUNDING 1e-4F /* files have four decimals, and less shear than that explains is none */

typedef struct timeline {
    trp_ase_scene *scene;
    trp_reader *reader;
    trp_source_clip *clip; /* NULL if nothing has keys */
    double first_tick, last_tick, frame_ticks, second_ticks;
    double sample_ticks;
    bool has_keyed_controllers;
} timeline;

/* A local transform as 3ds Max holds it: one value for each trp_source_path. */
typedef struct parts {
    trp_ase_value of[TRP_ASE_PATH_COUNT];
} parts;

typedef struct timed_transform {
    double time_s;
    trp_transform value;
} timed_transform;
typedef TRP_LIST(timed_transform) key_list;

static trp_mat34 linear_map(trp_quat rotation, trp_vec3 scale)
{
    return trp_mat34_from_transform(&(trp_transform){.rotation = rotation, .scale = scale});
}

static trp_mat34 stretch_of(const trp_ase_value *scale)
{
    const trp_mat34 along = linear_map(scale->rotation, scale->vector);
    const trp_mat34 into = linear_map(trp_quat_conjugate(scale->rotation), (trp_vec3){1, 1, 1});
    return trp_mat34_mul(&along, &into);
}

static bool stretch_shears(const trp_ase_value *scale, float tolerance)
{
    const trp_mat34 k = stretch_of(scale);
    const trp_vec3 across = {k.m[0][1], k.m[1][2], k.m[2][0]};
    return trp_vec3_length(across) > tolerance * trp_vec3_length(scale->vector);
}

static trp_transform without_shear(const parts *p)
{
    const trp_mat34 k = stretch_of(&p->of[TRP_PATH_SCALE]);
    return (trp_transform){
        p->of[TRP_PATH_TRANSLATION].vector, p->of[TRP_PATH_ROTATION].rotation, {k.m[0][0], k.m[1][1], k.m[2][2]}};
}

/* Starts from the scale axes of the frame before, so that they change as little as they can. */
static trp_shear_split with_shear(const parts *p, trp_quat inner_before)
{
    trp_transform placement = without_shear(p);
    placement.scale = (trp_vec3){1, 1, 1};
    const trp_mat34 placed = trp_mat34_from_transform(&placement), stretch = stretch_of(&p->of[TRP_PATH_SCALE]);
    const trp_mat34 axes = linear_map(trp_quat_conjugate(inner_before), placement.scale);
    const trp_mat34 local = trp_mat34_mul(&placed, &stretch), turned = trp_mat34_mul(&local, &axes);
    trp_shear_split split = trp_split_shear(&turned);
    split.inner = trp_quat_normalize(trp_quat_mul(split.inner, inner_before));
    return split;
}

/* Like 3ds Max, this takes a mirror as all three factors negative, which is what rotation keys assume. */
static parts decompose(trp_mat34 local)
{
    const float sign = trp_mat34_determinant(&local) < 0 ? -1.0F : 1.0F;
    const trp_mat34 flip = linear_map(TRP_QUAT_IDENTITY, (trp_vec3){sign, sign, sign});
    local = trp_mat34_mul(&local, &flip);
    const trp_shear_split split = trp_split_shear(&local);
    return (parts){{[TRP_PATH_TRANSLATION] = {split.outer.translation, TRP_QUAT_IDENTITY},
                    [TRP_PATH_ROTATION] = {.rotation = trp_quat_mul(split.outer.rotation, split.inner)},
                    [TRP_PATH_SCALE] = {trp_vec3_scale(split.outer.scale, sign), trp_quat_conjugate(split.inner)}}};
}

static parts parts_at(const timeline *t, const trp_ase_node *node, parts rest, double tick)
{
    for (uint32_t path = 0; path < TRP_ASE_PATH_COUNT; path++) {
        if (node->controllers[path].key_count > 0)
            rest.of[path] = trp_ase_evaluate(&node->controllers[path], tick, t->sample_ticks);
    }
    return rest;
}

static trp_status add_key(const timeline *t, key_list *keys, double tick, trp_transform value)
{
    TRP_TRY(trp_reserve_decompressed(t->reader, sizeof(timed_transform)));
    timed_transform *key = TRP_PUSH(t->reader->scratch, keys);
    if (!key)
        return TRP_FAIL_MEMORY(t->reader->err);
    *key = (timed_transform){(tick - t->first_tick) / t->second_ticks, value};
    return TRP_OK;
}

static trp_status add_track(const timeline *t, uint32_t node, trp_source_path path, const key_list *keys)
{
    const size_t width = trp_path_components(path);
    double *times = TRP_NEW(t->reader->arena, double, keys->count);
    float *values = TRP_NEW(t->reader->arena, float, keys->count *width);
    trp_source_track *track = times && values ? TRP_PUSH(t->reader->arena, &t->clip->tracks) : NULL;
    if (!track)
        return TRP_FAIL_MEMORY(t->reader->err);
    for (uint32_t i = 0; i < keys->count; i++) {
        const trp_transform *value = &keys->items[i].value;
        const trp_vec3 *vector = path == TRP_PATH_SCALE ? &value->scale : &value->translation;
        times[i] = keys->items[i].time_s;
        memcpy(values + i * width, path == TRP_PATH_ROTATION ? (const void *)&value->rotation : vector,
               width * sizeof(float));
    }
    *track = (trp_source_track){node, path, TRP_INTERPOLATE_LINEAR, keys->count, times, values};
    return TRP_OK;
}

static double frame_after(const timeline *t, double tick)
{
    return t->first_tick + (floor((tick - t->first_tick) / t->frame_ticks) + 1) * t->frame_ticks;
}

/* The next tick at which a controller needs a key: where a hold ends, each frame of a curve, and its own keys. */
static double next_corner(const timeline *t, const trp_ase_controller *controller, uint32_t next_key, double tick)
{
    if (next_key == controller->key_count)
        return INFINITY;
    const double key_tick = controller->keys[next_key].tick;
    const double departure = next_key > 0 ? trp_ase_departure(controller, next_key, t->sample_ticks) : key_tick;
    if (tick < departure)
        return departure;
    const bool curved = controller->curve == TRP_ASE_TCB || controller->curve == TRP_ASE_BEZIER;
    return curved ? fmin(frame_after(t, tick), key_tick) : key_tick;
}

static trp_status add_plain_track(const timeline *t, uint32_t index, const trp_ase_controller *controller, parts pose)
{
    key_list keys = {0};
    uint32_t next_key = 0;
    for (double tick = t->first_tick;; tick = fmin(next_corner(t, controller, next_key, tick), t->last_tick)) {
        for (; next_key < controller->key_count && controller->keys[next_key].tick <= tick; next_key++) {
            const trp_ase_key *key = &controller->keys[next_key];
            if (next_key > 0 && key->tick == tick && (key->jumps || key[-1].tick == tick)) {
                pose.of[controller->path] = key[-1].value;
                TRP_TRY(add_key(t, &keys, tick, without_shear(&pose)));
            }
        }
        pose.of[controller->path] = trp_ase_evaluate(controller, tick, t->sample_ticks);
        TRP_TRY(add_key(t, &keys, tick, without_shear(&pose)));
        if (tick >= t->last_tick)
            return add_track(t, index, controller->path, &keys);
    }
}

/* Rotation and scale are then mixed up in two joints, and are sampled on every frame. */
static trp_status add_sheared_tracks(const timeline *t, uint32_t index, const parts *rest, trp_quat inner)
{
    const trp_ase_node *node = &t->scene->nodes.items[index];
    const uint32_t helper = t->reader->source->nodes.items[index].parent;
    if (node->controllers[TRP_PATH_TRANSLATION].key_count > 0)
        TRP_TRY(add_plain_track(t, helper, &node->controllers[TRP_PATH_TRANSLATION], *rest));
    if (node->controllers[TRP_PATH_ROTATION].key_count == 0 && node->controllers[TRP_PATH_SCALE].key_count == 0)
        return TRP_OK;
    key_list outer_keys = {0}, inner_keys = {0};
    for (uint64_t frame = 0; t->first_tick + (double)frame * t->frame_ticks <= t->last_tick; frame++) {
        const double tick = t->first_tick + (double)frame * t->frame_ticks;
        const parts pose = parts_at(t, node, *rest, tick);
        const trp_shear_split split = with_shear(&pose, inner);
        inner = split.inner;
        TRP_TRY(add_key(t, &outer_keys, tick, split.outer));
        TRP_TRY(add_key(t, &inner_keys, tick, (trp_transform){.rotation = inner}));
    }
    TRP_TRY(add_track(t, helper, TRP_PATH_ROTATION, &outer_keys));
    TRP_TRY(add_track(t, helper, TRP_PATH_SCALE, &outer_keys));
    return add_track(t, index, TRP_PATH_ROTATION, &inner_keys);
}

static bool scale_keys_shear(const timeline *t, const trp_ase_controller *scale)
{
    for (uint32_t i = 0; i < scale->key_count; i++) {
        const double halfway = (scale->keys[i].tick + scale->keys[i > 0 ? i - 1 : 0].tick) / 2;
        const trp_ase_value between = trp_ase_evaluate(scale, halfway, t->sample_ticks);
        if (stretch_shears(&scale->keys[i].value, ROUNDING) ||
            (scale->curve != TRP_ASE_SAMPLED && stretch_shears(&between, ROUNDING)))
            return true;
    }
    return false;
}

/* Sampled factors are all positive: the exporter leaves out the sign of a mirror. */
static void restore_mirror(trp_ase_controller *scale)
{
    for (uint32_t i = 0; scale->curve == TRP_ASE_SAMPLED && i < scale->key_count; i++) {
        const trp_vec3 factors = scale->keys[i].value.vector;
        if (factors.x < 0 || factors.y < 0 || factors.z < 0)
            return;
    }
    for (uint32_t i = 0; scale->curve == TRP_ASE_SAMPLED && i < scale->key_count; i++) {
        scale->keys[i].value.vector = trp_vec3_scale(scale->keys[i].value.vector, -1);
        scale->keys[i].change = trp_vec3_scale(scale->keys[i].change, -1);
    }
}

/* The smaller a matrix is, the more its rounding matters. */
static float rounding_of(const trp_mat34 *world)
{
    float shortest = 1;
    for (uint32_t i = 0; i < 3; i++)
        shortest = fminf(shortest, trp_vec3_length(trp_mat34_column(world, i)));
    return ROUNDING / fmaxf(shortest, 0.01F);
}

static bool is_sampled(const trp_ase_controller *controller)
{
    return controller->key_count > 0 && controller->curve == TRP_ASE_SAMPLED;
}

static trp_status convert_node(const timeline *t, uint32_t index)
{
    trp_ase_node *node = &t->scene->nodes.items[index];
    trp_ase_controller *controllers = node->controllers;
    trp_source_node *source_node = &t->reader->source->nodes.items[index];
    const bool is_root = source_node->parent == TRP_NONE;
    const trp_ase_node origin = {.world = TRP_MAT34_IDENTITY, .from_world = TRP_MAT34_IDENTITY};
    const trp_ase_node *parent = is_root ? &origin : &t->scene->nodes.items[source_node->parent];
    const trp_mat34 local = trp_mat34_mul(&parent->from_world, &node->world);
    const parts rest = decompose(local);
    if (trp_mat34_determinant(&local) < 0)
        restore_mirror(&controllers[TRP_PATH_SCALE]);
    const bool sampled = is_sampled(&controllers[0]) || is_sampled(&controllers[1]) || is_sampled(&controllers[2]);
    if (!is_root && !node->inherits_all && t->has_keyed_controllers && !sampled)
        TRP_TRY(trp_warn(t->reader, "the inheritance locks of '%s' are dropped: export it sampled", node->label));

    const float rounding = rounding_of(&node->world) + rounding_of(&parent->world);
    if (stretch_shears(&rest.of[TRP_PATH_SCALE], rounding) || scale_keys_shear(t, &controllers[TRP_PATH_SCALE])) {
        const trp_shear_split split = with_shear(&rest, TRP_QUAT_IDENTITY);
        TRP_TRY(trp_add_shear_helper(t->reader, index, &split));
        return add_sheared_tracks(t, index, &rest, split.inner);
    }
    source_node->rest = without_shear(&rest);
    for (uint32_t path = 0; path < TRP_ASE_PATH_COUNT; path++) {
        if (controllers[path].key_count > 0)
            TRP_TRY(add_plain_track(t, index, &controllers[path], rest));
    }
    return TRP_OK;
}

/* Finds the span of all keys, and the exporter's sampling step, which is the smallest gap between samples. */
static void survey_keys(timeline *t)
{
    t->first_tick = t->sample_ticks = INFINITY;
    t->last_tick = -INFINITY;
    for (uint32_t i = 0; i < t->scene->nodes.count * TRP_ASE_PATH_COUNT; i++) {
        const trp_ase_controller *c =
            &t->scene->nodes.items[i / TRP_ASE_PATH_COUNT].controllers[i % TRP_ASE_PATH_COUNT];
        for (uint32_t k = 0; k < c->key_count; k++) {
            t->first_tick = fmin(t->first_tick, c->keys[k].tick);
            t->last_tick = fmax(t->last_tick, c->keys[k].tick);
            t->has_keyed_controllers |= !is_sampled(c);
            if (is_sampled(c) && k > 0 && c->keys[k].tick > c->keys[k - 1].tick)
                t->sample_ticks = fmin(t->sample_ticks, c->keys[k].tick - c->keys[k - 1].tick);
        }
    }
}

/* Without a range in the file, the clip spans the keys. */
static trp_status add_clip(timeline *t)
{
    const trp_ase_file *file = &t->scene->file;
    const trp_ase_entry *settings = trp_ase_find(file->root, "SCENE");
    float frame_rate = 30, frame_ticks = 160;
    TRP_TRY(trp_ase_float(file, settings, "SCENE_FRAMESPEED", &frame_rate));
    TRP_TRY(trp_ase_float(file, settings, "SCENE_TICKSPERFRAME", &frame_ticks));
    if (frame_rate < 1 || frame_ticks < 1)
        return TRP_FAIL(t->reader->err, TRP_ERR_CORRUPT,
                        "*SCENE_FRAMESPEED and *SCENE_TICKSPERFRAME must be at least 1");
    t->frame_ticks = roundf(frame_ticks);
    t->second_ticks = t->frame_ticks * frame_rate;

    float first = (float)floor(t->first_tick / t->frame_ticks), last = (float)ceil(t->last_tick / t->frame_ticks);
    TRP_TRY(trp_ase_float(file, settings, "SCENE_FIRSTFRAME", &first));
    TRP_TRY(trp_ase_float(file, settings, "SCENE_LASTFRAME", &last));
    t->first_tick = roundf(first) * t->frame_ticks;
    t->last_tick = roundf(last) * t->frame_ticks;
    if (last < first || t->first_tick < INT32_MIN || t->last_tick > INT32_MAX)
        return TRP_FAIL(t->reader->err, TRP_ERR_CORRUPT, "no scene can run from frame %.0f to frame %.0f",
                        (double)first, (double)last);
    const double duration_s = (t->last_tick - t->first_tick) / t->second_ticks;
    TRP_TRY(TRP_CHECK_LIMIT(t->reader, max_clip_seconds, (uint64_t)ceil(duration_s), "seconds in a clip"));
    t->clip = TRP_PUSH(t->reader->arena, &t->reader->source->clips);
    if (!t->clip)
        return TRP_FAIL_MEMORY(t->reader->err);
    *t->clip = (trp_source_clip){.duration_s = duration_s, .frame_rate_hz = frame_rate};
    return TRP_OK;
}

trp_status trp_ase_read_motion(trp_ase_scene *scene)
{
    timeline t = {.scene = scene, .reader = scene->file.reader};
    survey_keys(&t);
    if (t.first_tick <= t.last_tick)
        TRP_TRY(add_clip(&t));
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        TRP_TRY(convert_node(&t, i));
    return TRP_OK;
}
