#include <stdio.h>

#include <troupe/troupe.h>

#include "asset/file/troupe_file.h"
#include "fuzz/project_source.h"
#include "support/counting_allocator.h"
#include "support/import.h"
#include "support/test.h"

static const memory_file FILES[] = {{"art/arm.bvh", ARM_BVH, sizeof ARM_BVH - 1}, {0}};

static trp_status import_project(const char *text, trp_import_desc desc, trp_asset **asset, trp_error *err)
{
    const trp_file_reader files = memory_file_reader(FILES);
    desc.struct_size = sizeof desc;
    desc.file_reader = &files;
    return trp_import_memory("art/a.troupe.json", text, strlen(text), &desc, asset, err);
}

static const char *read_seed(void)
{
    static char text[4096];
    FILE *file = fopen(SEED, "rb");
    require(file, "cannot open %s", SEED);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* By way of a file, as a game gets it. */
static trp_asset *bake_seed(void)
{
    trp_asset *imported = NULL, *loaded = NULL;
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes file;
    assert_ok(import_project(read_seed(), (trp_import_desc){0}, &imported, ERR));
    assert_ok(trp_asset_encode(imported, &arena, &file, ERR));
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    trp_arena_free(&arena);
    trp_asset_destroy(imported);
    return loaded;
}

static trp_layer_status layer_after(trp_animator *animator, uint32_t character, double seconds)
{
    trp_layer_status status = {.struct_size = sizeof status};
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(seconds), ERR));
    assert_ok(trp_animator_get_layer(animator, character, 0, &status, ERR));
    return status;
}

TEST(a_game_only_loads_the_file_and_sets_parameters)
{
    trp_asset *asset = bake_seed();
    assert_int_equal(trp_asset_find_layer(asset, "breath"), 2);
    assert_int_equal(trp_asset_clip(asset, trp_asset_find_clip(asset, "drop"))->mode, TRP_PLAY_CLAMP);
    assert_string_equal(trp_asset_event(asset, trp_asset_find_clip(asset, "lift"), 0, NULL), "half");

    trp_animator *animator = NULL;
    uint32_t added = 0;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_add(animator, &added, ERR));
    assert_int_equal(layer_after(animator, added, 0.1).space, 1);
    assert_ok(trp_animator_set_parameter(animator, added, "go", 1, ERR));
    const trp_layer_status falling = layer_after(animator, added, 0.1);
    assert_true(falling.state == 1 && falling.mode == TRP_PLAY_CLAMP && falling.speed == 2 && !falling.fading);
    assert_int_equal(layer_after(animator, added, 1).mode, TRP_PLAY_PING_PONG);
    assert_int_equal(layer_after(animator, 0, 0).state, 0);

    trp_layer_status flinch = {.struct_size = sizeof flinch};
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .layer = 1, .flags = TRP_PLAY_CUT), ERR));
    assert_ok(trp_animator_get_layer(animator, 0, 1, &flinch, ERR));
    assert_near(flinch.weight, 0.5, 1e-6);
    trp_animator_destroy(animator);

    assert_fails(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .layer_count = 2), &animator, ERR),
                 TRP_ERR_ARGUMENT, "3 layers");
    assert_ok(trp_animator_create(
        asset, TRP_DESC(trp_animator_desc, .character_count = 1, .flags = TRP_ANIMATOR_NO_GRAPH), &animator, ERR));
    assert_int_equal(layer_after(animator, 0, 0.1).clip, TRP_NONE);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

TEST(a_mask_holds_a_layer_to_its_joints)
{
    trp_asset *asset = NULL;
    assert_ok(import_project(
        "{\"sources\": [\"arm.bvh\"], \"masks\": [{\"name\": \"m\", \"weights\": {\"arm\": 0.5}}],"
        "\"layers\": [{\"name\": \"l\", \"mask\": \"m\", \"states\": [{\"name\": \"s\", \"clip\": \"#0\"}]}]}",
        (trp_import_desc){.unit_m = 0.1F}, &asset, ERR));
    trp_animator *animator = NULL;
    trp_pose *pose = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
    layer_after(animator, 0, 1);
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    assert_vec3_near(trp_mat34_column(&trp_pose_model(pose)[trp_asset_find_joint(asset, "hand")], 3), -sqrt(0.5),
                     1 + sqrt(0.5), 0, 2e-3);
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

TEST(a_library_brings_its_graph_to_a_body)
{
    trp_asset *owned = bake_seed(), *body = NULL, *composed = NULL;
    const trp_asset *library = owned;
    assert_ok(import_project("{\"sources\": [\"arm.bvh\"], \"options\": {\"attach\": [[\"hand\", \"hips\"]]},"
                             "\"clips\": [{\"name\": \"own\", \"from\": \"#0\"}]}",
                             (trp_import_desc){0}, &body, ERR));
    assert_ok(
        trp_asset_compose(body, TRP_DESC(trp_compose_desc, .library_count = 1, .libraries = &library), &composed, ERR));
    trp_animator *animator = NULL;
    assert_ok(trp_animator_create(composed, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_set_parameter(animator, 0, "go", 1, ERR));
    assert_int_equal(layer_after(animator, 0, 0.1).clip, trp_asset_find_clip(composed, "drop"));
    assert_int_equal(trp_asset_find_clip(composed, "own"), 0);
    trp_animator_destroy(animator);
    trp_asset_destroy(composed);
    trp_asset_destroy(body);
    trp_asset_destroy(owned);
}

/* The seed, with the first `right` made `wrong`. */
static void assert_mistake(const char *right, const char *wrong, const char *message)
{
    char text[4200];
    const char *seed = read_seed(), *at = strstr(seed, right);
    require(at, "the seed lacks %s", right);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - seed), seed, wrong, at + strlen(right));
    trp_asset *asset = NULL;
    trp_error err = {0};
    assert_int_not_equal(import_project(text, (trp_import_desc){0}, &asset, &err), TRP_OK);
    require(strstr(err.message, message), "'%s' lacks '%s'", err.message, message);
}

#define MOVES_THE_NODE                                                                                          \
    "\"samplers\": [{\"input\": 0, \"output\": 1}], \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 0, " \
    "\"path\": \"translation\"}}]"

TEST(one_clip_can_be_trimmed_alone)
{
    /* Two clips whose keys are at 1 s and 3 s. */
    static const char late[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"n\"}], \"buffers\": [{\"byteLength\": 32, "
        "\"uri\": "
        "\"data:application/octet-stream;base64,AACAPwAAQEAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAA=\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 32}], \"accessors\": ["
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 2, \"type\": \"SCALAR\"},"
        "{\"bufferView\": 0, \"byteOffset\": 8, \"componentType\": 5126, \"count\": 2, \"type\": \"VEC3\"}], "
        "\"animations\": ["
        "{\"name\": \"a\", " MOVES_THE_NODE "}, {\"name\": \"b\", " MOVES_THE_NODE "}]}";
    static const char text[] =
        "{\"sources\": [\"l.gltf\"], \"clips\": [{\"name\": \"c\", \"from\": \"b\", \"trim\": true}]}";
    const memory_file list[] = {{"l.gltf", late, sizeof late - 1}, {0}};
    const trp_file_reader files = memory_file_reader(list);
    trp_asset *asset = NULL;
    assert_ok(trp_import_memory("a.troupe.json", text, sizeof text - 1,
                                TRP_DESC(trp_import_desc, .file_reader = &files), &asset, ERR));
    assert_near(trp_asset_clip(asset, 0)->duration_s, 3, 1e-6);
    assert_near(trp_asset_clip(asset, trp_asset_find_clip(asset, "c"))->duration_s, 2, 1e-6);
    trp_asset_destroy(asset);
}

TEST(a_mistake_is_reported_with_its_place_and_the_nearest_name)
{
    assert_mistake("\"joint\": \"arm\"", "\"joint\": \"arn\"", "springs[0].joint: no joint is named 'arn'");
    assert_mistake("\"length\": 0.5", "\"length\": 5", "at clips[0].events[1]");
    assert_mistake("\"curves\": [\"grip\"]", "\"curves\": [\"grab\"]", "no clip has a curve named 'grab'");
    assert_mistake("\"cut_frames\": [2, 4], \"mode\": \"clamp\", \"root_motion\": \"none\"", "\"mirror_of\": \"lfit\"",
                   "the nearest is 'lift'");
    assert_mistake("\"clip\": \"drop\", \"speed\"", "\"clip\": \"Dorp\", \"speed\"",
                   "art/a.troupe.json: line 27, column 34, at layers[0].states[1].clip: no clip is named 'Dorp'; the "
                   "nearest is 'drop'");
    assert_mistake("\"feather\"", "\"fether\"",
                   "at masks[0].fether: there is no key 'fether' here; the nearest is 'feather'");
    assert_mistake("\"additive\"", "\"aditive\"", "the nearest is 'additive'");
    assert_mistake("\"go\": true", "\"goo\": true",
                   "transitions[0].when.goo: no parameter is named 'goo'; the nearest is 'go'");
    assert_mistake("\"go\": true", "\"go\": false", "when.go: it is a trigger");
    assert_mistake("\"to\": \"sway\"", "\"to\": \"swya\"", "the nearest is 'sway'");
    assert_mistake("\"exclude\": [\"hand\"]", "\"exclude\": [\"hnd\"]", "the nearest is 'hand'");
    assert_mistake("[[\"hand\", \"hips\"]]", "[[\"hand\", \"hip\"]]",
                   "line 10, column 25, at options.attach[0][1]: no joint is named 'hip'; the nearest is 'hips'");
    assert_mistake("\"from\": \"#0\"", "\"from\": \"arms\"",
                   "at clips[0].from: no take is named 'arms'; the nearest is '#0'");
    assert_mistake("\"time\": 0.5", "\"time\": 5", "at clips[0].events[0]: 5 s is outside clip 'lift'");
    assert_mistake("\"weight\": 0.5", "\"weight\": \"half\"", "at layers[1].weight: it must be a number");
    assert_mistake("\"name\": \"breath\", ", "", "at layers[2]: it needs 'name'");
    assert_mistake("\"name\": \"sway\"", "\"name\": \"fall\"", "an earlier state has that name");
    assert_mistake("\"exit_time\": 1, ", "", "at layers[0]: layer 'base': transition 1: it has neither");
    assert_mistake("\"version\": 1", "\"version\": 2", "up to version 1");
    assert_mistake("\"version\": 1", "\"layers\": []", "duplicate");
    assert_mistake("\"version\": 1,", "\"version\": 1", "line 4");
}

static trp_status import_machine(const char *mask, const char *when, trp_asset **asset, trp_error *err)
{
    char text[512];
    snprintf(text, sizeof text,
             "{\"sources\": [\"arm.bvh\"], \"masks\": [{\"name\": \"m\", %s}], \"parameters\": [{\"name\": \"p\"}],"
             "\"layers\": [{\"name\": \"l\", \"states\": [{\"name\": \"s\", \"clip\": \"#0\", \"speed\": 0}, "
             "{\"name\": \"t\"}],"
             "\"transitions\": [{\"to\": \"t\", \"from\": \"s\", \"exit_time\": 0.5, \"when\": {%s}}]}]}",
             mask, when);
    return import_project(text, (trp_import_desc){0}, asset, err);
}

TEST(what_would_silently_do_something_else_is_done_or_refused)
{
    const char *const mask = "\"weights\": {\"comment\": \"half\", \"arm\": 0.5}";
    trp_asset *asset = NULL;
    assert_fails(import_machine("\"exclude\": [\"hand\"]", "", &asset, ERR), TRP_ERR_CORRUPT,
                 "nothing to exclude from");
    assert_fails(import_machine(mask, "\"p\": {}", &asset, ERR), TRP_ERR_CORRUPT,
                 "when.p: it must be true, false or a");
    assert_fails(import_machine(mask, "\"p\": 2", &asset, ERR), TRP_ERR_CORRUPT, "when.p: it must be true, false or a");
    assert_ok(import_machine(mask, "\"x-note\": 1, \"p\": false", &asset, ERR));
    trp_animator *animator = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    const trp_layer_status held = layer_after(animator, 0, 3600.25);
    assert_int_equal(held.state, 0);
    assert_near(held.time_s, 0, 1e-4);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

TEST(a_clip_that_a_baked_graph_plays_cannot_be_renamed)
{
    static const char text[] = "{\"sources\": [\"b.troupe\"], \"clips\": [{\"name\": \"x\", \"from\": \"drop\"}]}";
    trp_asset *baked = bake_seed(), *asset = NULL;
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes file;
    assert_ok(trp_asset_encode(baked, &arena, &file, ERR));
    const memory_file listed[] = {{"b.troupe", file.data, file.size}, {0}};
    const trp_file_reader files = memory_file_reader(listed);
    assert_fails(trp_import_memory("a.troupe.json", text, sizeof text - 1,
                                   TRP_DESC(trp_import_desc, .file_reader = &files), &asset, ERR),
                 TRP_ERR_NOT_FOUND, "no clip is named 'drop'");
    trp_arena_free(&arena);
    trp_asset_destroy(baked);
}

TEST(a_project_keeps_to_its_folder_and_to_the_limits)
{
    const char *const above = "{\"sources\": [\"../arm.bvh\"]}";
    trp_asset *asset = NULL;
    assert_fails(import_project(above, (trp_import_desc){0}, &asset, ERR), TRP_ERR_IO,
                 "at sources[0]: not looked for outside");
    assert_fails(import_project("{\"sources\": [\"a.troupe.json\"]}", (trp_import_desc){0}, &asset, ERR),
                 TRP_ERR_UNSUPPORTED, "another's source");
    assert_fails(import_project("{\"sources\": [\"arm.bvh\"], \"parts\": [\"a.troupe.json\"]}", (trp_import_desc){0},
                                &asset, ERR),
                 TRP_ERR_UNSUPPORTED, "cannot be a part");
    assert_fails(import_project(read_seed(), (trp_import_desc){.limits = TRP_DESC(trp_import_limits, .max_joints = 2)},
                                &asset, ERR),
                 TRP_ERR_LIMIT, "max_joints");
    assert_ok(import_project("\xEF\xBB\xBF{\r\n\"sources\": [\"arm.bvh\"]}\r\n", (trp_import_desc){0}, &asset, ERR));
    trp_asset_destroy(asset);
}

static trp_status bake_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    (void)context;
    trp_asset *asset = NULL;
    const trp_status status = import_project(read_seed(), (trp_import_desc){.allocator = allocator}, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

TEST(a_project_survives_exhausted_memory)
{
    fail_each_allocation(bake_with, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_only_loads_the_file_and_sets_parameters),
        cmocka_unit_test(a_mask_holds_a_layer_to_its_joints),
        cmocka_unit_test(a_library_brings_its_graph_to_a_body),
        cmocka_unit_test(one_clip_can_be_trimmed_alone),
        cmocka_unit_test(a_mistake_is_reported_with_its_place_and_the_nearest_name),
        cmocka_unit_test(what_would_silently_do_something_else_is_done_or_refused),
        cmocka_unit_test(a_clip_that_a_baked_graph_plays_cannot_be_renamed),
        cmocka_unit_test(a_project_keeps_to_its_folder_and_to_the_limits),
        cmocka_unit_test(a_project_survives_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
