#include "scene_text.h"

#include <stdio.h>

#define APPEND(array, ...) append(array, sizeof(array), __VA_ARGS__)

static void append(char *text, size_t capacity, const char *format, ...) TRP_PRINTF(3, 4);

static void append(char *text, size_t capacity, const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    const int added = vsnprintf(text + used, capacity - used, format, arguments);
    va_end(arguments);
    require(added >= 0 && used + (size_t)added < capacity, "the test's scene is too large");
}

static long long ticks(double seconds)
{
    return llround(seconds * 46186158000.0);
}

void add_connection(scene_text *scene, uint32_t source, uint32_t destination, const char *property)
{
    if (property)
        APPEND(scene->connections, "C: \"OP\",%u,%u, \"%s\"\n", source, destination, property);
    else
        APPEND(scene->connections, "C: \"OO\",%u,%u\n", source, destination);
}

uint32_t add_object(scene_text *scene, const char *record, const char *name, const char *subtype, uint32_t parent,
                    const char *body)
{
    const uint32_t id = ++scene->last_id;
    APPEND(scene->objects, "%s: %u, \"%s::%s\", \"%s\" {\n%s}\n", record, id, record, name, subtype, body);
    add_connection(scene, id, parent, NULL);
    return id;
}

uint32_t add_bone(scene_text *scene, const char *name, uint32_t parent, const char *properties)
{
    char body[2048] = "";
    APPEND(body, PROPERTIES("%s"), properties);
    return add_object(scene, "Model", name, "LimbNode", parent, body);
}

uint32_t add_mesh(scene_text *scene, uint32_t model, const char *vertices, const char *polygons, const char *more)
{
    char body[2048] = "";
    APPEND(body, "Vertices: %s\nPolygonVertexIndex: %s\n%s", vertices, polygons, more);
    return add_object(scene, "Geometry", "", "Mesh", model, body);
}

uint32_t add_layer(scene_text *scene, const char *properties)
{
    char body[1024] = "";
    APPEND(body, PROPERTIES("%s"), properties);
    return add_object(scene, "AnimationLayer", "layer", "", scene->stack, body);
}

uint32_t add_clip(scene_text *scene, const char *name, double start_s, double stop_s)
{
    char body[256] = "";
    APPEND(body, PROPERTIES("P: \"LocalStart\",\"\",\"\",\"\",%lld\nP: \"LocalStop\",\"\",\"\",\"\",%lld\n"),
           ticks(start_s), ticks(stop_s));
    scene->stack = add_object(scene, "AnimationStack", name, "", ROOT, body);
    return add_layer(scene, "");
}

void animate(scene_text *scene, uint32_t layer, uint32_t object, const char *property, const char *component,
             const test_key *keys, size_t key_count, const char *more)
{
    char times[512] = "", values[512] = "", flags[512] = "", words[1024] = "", runs[128] = "", body[4096] = "";
    for (const test_key *key = keys; key < keys + key_count; key++) {
        int32_t bits[3];
        memcpy(bits, key->data, sizeof bits);
        if (key->flags & WEIGHTED)
            bits[2] = (int32_t)(lroundf(key->weights[0] * 10000) | lroundf(key->weights[1] * 10000) << 16);
        APPEND(times, ",%lld", ticks(key->time_s));
        APPEND(values, ",%.9g", key->value);
        APPEND(flags, ",%u", key->flags);
        APPEND(words, ",%d,%d,%d,0", bits[0], bits[1], bits[2]);
        APPEND(runs, ",1");
    }
    APPEND(body, "KeyTime: %s\nKeyValueFloat: %s\nKeyAttrFlags: %s\nKeyAttrDataFloat: %s\nKeyAttrRefCount: %s\n%s",
           times + 1, values + 1, flags + 1, words + 1, runs + 1, more);
    const uint32_t curve_node = add_object(scene, "AnimationCurveNode", "", "", layer, "");
    char channel[64] = "";
    APPEND(channel, "d|%s", component);
    add_connection(scene, curve_node, object, property);
    add_connection(scene, add_object(scene, "AnimationCurve", "", "", ROOT, body), curve_node, channel);
}

const char *finish_scene(scene_text *scene)
{
    scene->whole[0] = '\0';
    APPEND(scene->whole, "FBXHeaderExtension: {\nFBXVersion: 7400\n%s}\n", scene->header ? scene->header : "");
    APPEND(scene->whole,
           "GlobalSettings: {\n" PROPERTIES(P("UnitScaleFactor", 100) P("TimeMode", 14)
                                                P("CustomFrameRate", 10) "%s") "}\n",
           scene->settings ? scene->settings : "");
    APPEND(scene->whole, "Objects: {\n%s}\nConnections: {\n%s}\n", scene->objects, scene->connections);
    return scene->whole;
}

trp_asset *import_scene(scene_text *scene)
{
    const char *text = finish_scene(scene);
    return import_bytes("scene.fbx", text, strlen(text), TRP_DESC(trp_import_desc, .max_error_m = 1e-5F));
}

char *read_seed(const char *name, size_t *size)
{
    enum {
        CAPACITY = 16384
    };
    char path[1024] = "";
    APPEND(path, "%s/%s", SEED_FOLDER, name);
    FILE *file = fopen(path, "rb");
    char *bytes = calloc(CAPACITY, 1);
    require(file && bytes, "cannot read %s", path);
    *size = fread(bytes, 1, CAPACITY - 1, file);
    fclose(file);
    return bytes;
}
