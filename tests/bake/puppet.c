#include "puppet.h"

#include <stdio.h>

#include "support/counting_allocator.h"

puppet *new_puppet(void)
{
    puppet *p = calloc(1, sizeof *p);
    require(p, "out of memory");
    return p;
}

uint32_t puppet_index(const puppet *p, const char *name)
{
    uint32_t index = 0;
    while (index < p->joint_count && strcmp(p->joints[index].name, name) != 0)
        index++;
    require(index < p->joint_count, "the puppet has no '%s'", name);
    return index;
}

puppet_joint *add_joint(puppet *p, const char *name, const char *parent, trp_vec3 offset)
{
    require(p->joint_count < PUPPET_JOINTS, "too many joints");
    puppet_joint *joint = &p->joints[p->joint_count];
    *joint = (puppet_joint){.parent = parent ? puppet_index(p, parent) : TRP_NONE, .rest = TRP_TRANSFORM_IDENTITY};
    joint->rest.translation = offset;
    snprintf(joint->name, sizeof joint->name, "%s", name);
    p->joint_count++;
    return joint;
}

static const float *keep_floats(puppet *p, const float *floats, size_t count)
{
    require(p->data_count + count <= PUPPET_FLOATS, "too many keys");
    const float *kept = memcpy(&p->data[p->data_count], floats, count * sizeof *floats);
    p->data_count += (uint32_t)count;
    return kept;
}

static uint32_t value_count(const puppet_track *track)
{
    return track->key_count * (track->interpolation == TRP_INTERPOLATE_CUBIC ? 3 : 1);
}

void add_track(puppet *p, const char *joint, puppet_track track)
{
    require(p->track_count < PUPPET_TRACKS, "too many tracks");
    track.joint = puppet_index(p, joint);
    track.times = keep_floats(p, track.times, track.key_count);
    track.values = keep_floats(p, track.values, value_count(&track) * trp_path_components(track.path));
    p->tracks[p->track_count++] = track;
}

static const float FIRST_SECOND[] = {0, 1};

void add_slide(puppet *p, const char *joint, trp_vec3 from, trp_vec3 to)
{
    const float values[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    add_track(p, joint, (puppet_track){.path = TRP_PATH_TRANSLATION, .key_count = 2, FIRST_SECOND, values});
}

void add_turn(puppet *p, const char *joint, trp_quat from, trp_quat to)
{
    const float values[] = {from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w};
    add_track(p, joint, (puppet_track){.path = TRP_PATH_ROTATION, .key_count = 2, FIRST_SECOND, values});
}

static void apply_track(const puppet_track *track, float time_s, trp_transform *local)
{
    uint32_t key = 0;
    while (key + 2 < track->key_count && track->times[key + 1] <= time_s)
        key++;
    const float t = trp_clamp((time_s - track->times[key]) / (track->times[key + 1] - track->times[key]), 0, 1);
    const float *v = track->values + key * trp_path_components(track->path);
    if (track->path == TRP_PATH_ROTATION)
        local->rotation = trp_quat_slerp((trp_quat){v[0], v[1], v[2], v[3]}, (trp_quat){v[4], v[5], v[6], v[7]}, t);
    else if (track->path != TRP_PATH_MORPH)
        *(track->path == TRP_PATH_SCALE ? &local->scale : &local->translation) =
            trp_vec3_lerp((trp_vec3){v[0], v[1], v[2]}, (trp_vec3){v[3], v[4], v[5]}, t);
}

trp_mat34 puppet_matrix_at(const puppet *p, uint32_t joint, float time_s)
{
    trp_mat34 model = TRP_MAT34_IDENTITY;
    for (; joint != TRP_NONE; joint = p->joints[joint].parent) {
        trp_transform local = p->joints[joint].rest;
        for (uint32_t i = 0; i < p->track_count; i++) {
            if (p->tracks[i].joint == joint)
                apply_track(&p->tracks[i], time_s, &local);
        }
        const trp_mat34 matrix = trp_mat34_from_transform(&local);
        model = trp_mat34_mul(&matrix, &model);
    }
    return model;
}

enum {
    CORNER_FLOATS = 3 + 4 + 1 /* a position, weights, and four joints in bytes */
};

void bind_skin(puppet *p)
{
    p->skin = &p->data[p->data_count];
    for (uint32_t i = 0; i < 3 * p->joint_count; i++) {
        const trp_vec3 flesh = p->joints[i / 3].flesh;
        const trp_vec3 steps[] = {{0, 0, 0}, flesh, trp_vec3_scale(trp_vec3_perpendicular(flesh), 0.002F)};
        const trp_mat34 model = puppet_matrix_at(p, i / 3, 0);
        const trp_vec3 place = trp_vec3_add(trp_mat34_column(&model, 3), steps[i % 3]);
        float corner[CORNER_FLOATS] = {place.x, place.y, place.z, 1};
        require(!p->joints[i / 3].plain, "a skinned puppet has only bones");
        memcpy(&corner[CORNER_FLOATS - 1], (uint8_t[4]){(uint8_t)(i / 3)}, 4);
        if (trp_vec3_length(flesh) > 0) {
            keep_floats(p, corner, CORNER_FLOATS);
            p->skin_corners++;
        }
    }
    for (uint32_t joint = 0; joint < p->joint_count; joint++) {
        trp_mat34 inverse = puppet_matrix_at(p, joint, 0);
        assert_true(trp_mat34_invert(&inverse, &inverse));
        for (uint32_t c = 0; c < 4; c++)
            keep_floats(p, (float[]){inverse.m[0][c], inverse.m[1][c], inverse.m[2][c], c == 3 ? 1.0F : 0}, 4);
    }
}

/* Writes ' as ", and takes back a comma that nothing follows. */
static TRP_PRINTF(2, 3) void put(puppet *p, const char *format, ...)
{
    if (*format == ']' && p->text[p->text_size - 1] == ',')
        p->text_size--;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(p->text + p->text_size, PUPPET_TEXT - p->text_size, format, arguments);
    va_end(arguments);
    require(length >= 0 && p->text_size + (size_t)length < PUPPET_TEXT, "too much text");
    for (; p->text[p->text_size] != '\0'; p->text_size++) {
        if (p->text[p->text_size] == '\'')
            p->text[p->text_size] = '"';
    }
}

static void put_nodes(puppet *p)
{
    put(p, "'nodes':[");
    for (uint32_t i = 0; i < p->joint_count; i++) {
        const trp_vec3 t = p->joints[i].rest.translation, s = p->joints[i].rest.scale;
        const trp_quat r = p->joints[i].rest.rotation;
        put(p, "{'name':'%s','translation':[%.9g,%.9g,%.9g],'rotation':[%.9g,%.9g,%.9g,%.9g],'scale':[%.9g,%.9g,%.9g],",
            p->joints[i].name, t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z);
        put(p, "%s'children':[", p->reach != 0 && i + 1 == p->joint_count ? "'mesh':0," : "");
        for (uint32_t child = 0; child < p->joint_count; child++) {
            if (p->joints[child].parent == i)
                put(p, "%u,", child);
        }
        put(p, "]},");
    }
    if (p->skin)
        put(p, "{'name':'skin','mesh':1,'skin':0}],'skins':[{'inverseBindMatrices':%u,", 5 + 2 * p->track_count);
    else
        put(p, "],'skins':[{");
    put(p, "'joints':[");
    for (uint32_t i = 0; i < p->joint_count; i++) {
        if (!p->joints[i].plain)
            put(p, "%u,", i);
    }
    put(p, "]}],");
}

static void put_accessor(puppet *p, const float *floats, uint32_t count, uint32_t components)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    put(p, "{'bufferView':0,'componentType':5126,'byteOffset':%u,'count':%u,'type':'%s'},",
        (uint32_t)(floats - p->data) * 4, count, types[components]);
}

/* The corners are interleaved in the second buffer view. */
static void put_skin_accessors(puppet *p)
{
    static const char corners[] = "{'bufferView':1,'componentType':%u,'byteOffset':%u,'count':%u,'type':'VEC%u'},";
    const uint32_t start = (uint32_t)(p->skin - p->data) * 4;
    put(p, corners, 5126, start, p->skin_corners, 3);
    put(p, corners, 5126, start + 12, p->skin_corners, 4);
    put(p, corners, 5121, start + 28, p->skin_corners, 4);
    put(p, "{'bufferView':0,'componentType':5126,'byteOffset':%u,'count':%u,'type':'MAT4'},",
        start + p->skin_corners * CORNER_FLOATS * 4, p->joint_count);
}

static void put_animation(puppet *p)
{
    static const char *const paths[] = {"rotation", "translation", "scale", "weights"};
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    put(p, "'animations':[{'name':'take','samplers':[");
    for (uint32_t i = 0; i < p->track_count; i++)
        put(p, "{'input':%u,'output':%u,'interpolation':'%s'},", 2 + 2 * i, 3 + 2 * i,
            interpolations[p->tracks[i].interpolation]);
    put(p, "],'channels':[");
    for (uint32_t i = 0; i < p->track_count; i++)
        put(p, "{'sampler':%u,'target':{'node':%u,'path':'%s'}},", i, p->tracks[i].joint, paths[p->tracks[i].path]);
    put(p, "]}],");
}

void write_puppet(puppet *p, const char *path, memory_file *files)
{
    const uint32_t key_floats = p->data_count;
    const float mesh[18] = {p->reach, 0, 0, 0, 0.1F, 0, 0, 0, 0.1F, 0, p->reach};
    const float *corners = keep_floats(p, mesh, TRP_COUNT_OF(mesh));
    const size_t data_size = p->data_count * sizeof(float);
    p->data_count = key_floats;
    snprintf(p->data_path, sizeof p->data_path, "%s.bin", path);

    p->text_size = 0;
    put(p, "{'asset':{'version':'2.0'},");
    if (p->extensions)
        put(p, "'extensions':{%s},", p->extensions);
    put_nodes(p);
    if (p->track_count != 0)
        put_animation(p);
    put(p,
        "'meshes':[{'extras':{'targetNames':['%sbulge']},"
        "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]},",
        p->morph_prefix ? p->morph_prefix : "");
    const uint32_t first = 2 + 2 * p->track_count;
    if (p->skin)
        put(p, "{'primitives':[{'attributes':{'POSITION':%u,'WEIGHTS_0':%u,'JOINTS_0':%u}}]}", first, first + 1,
            first + 2);
    put(p, "],'accessors':[");
    put_accessor(p, corners, 3, 3);
    put_accessor(p, corners + 9, 3, 3);
    for (const puppet_track *track = p->tracks; track < p->tracks + p->track_count; track++) {
        put_accessor(p, track->times, track->key_count, 1);
        put_accessor(p, track->values, value_count(track), trp_path_components(track->path));
    }
    if (p->skin)
        put_skin_accessors(p);
    const char *slash = strrchr(p->data_path, '/');
    put(p,
        "],'bufferViews':[{'buffer':0,'byteLength':%zu},{'buffer':0,'byteLength':%zu,'byteStride':32}],"
        "'buffers':[{'byteLength':%zu,'uri':'%s'}]}",
        data_size, data_size, data_size, slash ? slash + 1 : p->data_path);
    files[0] = (memory_file){path, p->text, p->text_size};
    files[1] = (memory_file){p->data_path, p->data, data_size};
}

trp_status try_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc, trp_asset **asset, trp_error *err)
{
    static const char *const clip_file = "moves/jump.gltf";
    memory_file files[5] = {0};
    const trp_file_reader reader = memory_file_reader(files);
    trp_import_desc full = desc ? *desc : (trp_import_desc){.struct_size = sizeof full};
    full.file_reader = &reader;
    full.flags |= TRP_IMPORT_NO_LEVELS;
    write_puppet(hero, "hero.gltf", files);
    if (mover) {
        write_puppet(mover, clip_file, files + 2);
        full.clip_files = &clip_file;
        full.clip_file_count = 1;
    }
    return trp_import("hero.gltf", &full, asset, err);
}

trp_asset *import_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc)
{
    trp_asset *asset = NULL;
    assert_ok(try_puppets(hero, mover, desc, &asset, ERR));
    return asset;
}

trp_status refuse_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc, trp_error *err)
{
    trp_asset *asset = NULL;
    const trp_status status = try_puppets(hero, mover, desc, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

typedef struct starved_puppets {
    puppet *hero, *mover;
    trp_import_desc desc;
} starved_puppets;

static trp_status import_on(const trp_allocator *allocator, void *context, trp_error *err)
{
    starved_puppets *job = context;
    job->desc.allocator = allocator;
    return refuse_puppets(job->hero, job->mover, &job->desc, err);
}

void starve_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc)
{
    starved_puppets job = {hero, mover, *desc};
    fail_each_allocation(import_on, &job);
}

trp_quat degrees_about(float x, float y, float z, float degrees)
{
    return trp_quat_axis_angle(trp_vec3_normalize((trp_vec3){x, y, z}), degrees * (float)TRP_PI / 180);
}

float matrix_distance(const trp_mat34 *a, const trp_mat34 *b)
{
    static const trp_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float worst = 0;
    for (uint32_t i = 0; i < TRP_COUNT_OF(points); i++) {
        const float distance = trp_vec3_distance(trp_mat34_point(a, points[i]), trp_mat34_point(b, points[i]));
        worst = distance <= worst ? worst : distance; /* keeps a NaN */
        if (isnan(worst))
            break;
    }
    return worst;
}
