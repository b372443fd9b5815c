/* Aseprite's export options, and joining its sheets. */
#include <stdio.h>

#include "sprite_files.h"

static void put_json(file_bytes *file, const char *text)
{
    for (; *text != '\0'; text++)
        put_bytes(file, *text == '\'' ? "\"" : text, 1);
}

/* A hash of frames, whose names have '|' after each. The JSON is written with ' for ". */
static file_bytes make_sheet(const char *names, const char *meta)
{
    file_bytes file = {0};
    put_json(&file, "{'frames': {");
    for (const char *name = names; *name != '\0'; name = strchr(name, '|') + 1) {
        put_json(&file, name == names ? "'" : ", '");
        put_bytes(&file, name, strcspn(name, "|"));
        put_json(&file, "': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}");
    }
    put_json(&file, "}, 'meta': {'app': 'https://www.aseprite.org/', 'image': 's.png', ");
    put_json(&file, meta);
    put_json(&file, "}}");
    return file;
}

/* The files last until the next call. */
static const memory_file *lay_out(const file_bytes *sheets, const char *const *paths, uint32_t count)
{
    static file_bytes image;
    static memory_file files[7];
    image = make_tga("..../.RG./.BW./....");
    for (uint32_t i = 0; i < count; i++)
        files[i] = (memory_file){paths[i], sheets[i].data, sheets[i].size};
    files[count] = (memory_file){"s.png", image.data, image.size};
    files[count + 1] = (memory_file){"orc/s.png", image.data, image.size};
    files[count + 2] = (memory_file){0};
    return files;
}

static trp_asset *import_sheet(const char *names, const char *meta, const char *pivot)
{
    const file_bytes sheet = make_sheet(names, meta);
    return import_files(lay_out(&sheet, (const char *const[]){"s.json"}, 1), (trp_import_desc){.pivot = pivot});
}

/* `clips` is like "idle=0 1,run=2". With no warning given, there must be none. */
static void assert_clips(trp_asset *asset, const char *clips, const char *warning)
{
    char seen[256] = "";
    for (uint32_t i = 0; trp_asset_sprite_clip(asset, i); i++) {
        const trp_sprite_clip *clip = trp_asset_sprite_clip(asset, i);
        snprintf(seen + strlen(seen), sizeof seen - strlen(seen), i ? ",%s" : "%s", clip->name);
        for (uint32_t k = 0; k < clip->key_count; k++)
            snprintf(seen + strlen(seen), sizeof seen - strlen(seen), k ? " %u" : "=%u", clip->keys[k].frame);
    }
    assert_string_equal(seen, clips);
    assert_true(warning ? has_warning(asset, warning) : !trp_asset_warning(asset, 0));
    trp_asset_destroy(asset);
}

#define TAG(name, from, to) "{'name': '" #name "', 'from': " #from ", 'to': " #to "}"
#define TWO_TAGS(first, second) "'frameTags': [" first ", " second "]"
#define KEY(frame, x) \
    "{'frame': " #frame ", 'bounds': {'x': " #x ", 'y': 0, 'w': 2, 'h': 2}, 'pivot': {'x': 0, 'y': 1}}"
#define SLICE(name, keys) "'slices': [{'name': '" #name "', 'keys': [" keys "]}]"

static const trp_sprite_slice *slice_at(const trp_asset *asset, const char *name, uint32_t frame)
{
    return trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, name, frame));
}

TEST(tags_find_their_frames_whatever_the_export_did)
{
    static const struct {
        const char *names, *meta, *clips, *warning;
    } sheets[] = {
        {"k_idle|k_idle|k_run|k_run|k_run|", TWO_TAGS(TAG(idle, 0, 1), TAG(run, 2, 4)), "idle=0 1,run=2 3 4", NULL},
        {"idle_0|idle_1|run_0|run_1|", TWO_TAGS(TAG(idle, 0, 1), TAG(run, 2, 3)), "idle=0 1,run=2 3", NULL},
        {"idle 0|idle 1|run 2|run 3|", TWO_TAGS(TAG(idle, 0, 1), TAG(run, 2, 3)), "idle=0 1,run=2 3", NULL},
        {"k 1|k 2|k 3|", TWO_TAGS(TAG(idle, 0, 0), TAG(run, 1, 2)), "idle=0,run=1 2", NULL},
        {"k 0|k 2|k 3|k 5|", TWO_TAGS(TAG(idle, 0, 2), TAG(run, 3, 5)), "idle=0 1,run=2 3", "Ignore Empty"},
        {"k 0|k 2|k 3|k 4|k 5|", TWO_TAGS(TAG(idle, 0, 1), TAG(run, 2, 3)), "idle=0,run=1 2", "Ignore Empty"},
        {"k 0|k 2|k 3|", "'version': '1.2.16', " TWO_TAGS(TAG(idle, 0, 0), TAG(run, 1, 2)), "idle=0,run=1 2", NULL},
        {"k 3|k 4|", TWO_TAGS(TAG(idle, 0, 2), TAG(run, 3, 4)), "run=0 1", "left out the tag 'idle'"},
        {"k #run 0.ase|k #run 1.ase|", TWO_TAGS(TAG(idle, 0, 2), TAG(run, 3, 4)), "run=0 1", "left out the tag 'idle'"},
        {"k #idle.ase|k #run 0.ase|k #run 1.ase|", TWO_TAGS(TAG(idle, 1, 1), TAG(run, 5, 6)), "idle=0,run=1 2", NULL},
        {"cat 0|cat 1|dog 0|dog 1|dog 2|", TWO_TAGS(TAG(sit, 0, 1), TAG(run, 0, 2)), "sit=0 1,run=2 3 4",
         "several sprites"},
        {"cat|cat|dog|dog|", TWO_TAGS(TAG(sit, 0, 1), TAG(run, 0, 1)), "sit=0 1,run=2 3", "several sprites"},
        {"cat 0|cat 1|ant 0|ant 1|dog 0|dog 1|", TWO_TAGS(TAG(cat_sit, 0, 0), TAG(dog_run, 1, 1)),
         "cat_sit=0,dog_run=5", "several sprites"},
        {"k (body) 0|k (body) 1|k (hat) 1|", TWO_TAGS(TAG(idle, 0, 0), TAG(run, 0, 1)), "idle=0,run=0 1,run (hat)=2",
         "Split Layers"},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(sheets); i++)
        assert_clips(import_sheet(sheets[i].names, sheets[i].meta, NULL), sheets[i].clips, sheets[i].warning);
}

TEST(slices_follow_frames_that_were_left_out)
{
    trp_asset *asset = import_sheet(
        "k 0|k 3|k 4|",
        "'frameTags': [" TAG(all, 0, 4) "], " SLICE(pivot, KEY(0, 0) "," KEY(2, 1) "," KEY(3, 2) "," KEY(4, 3)), NULL);
    assert_int_equal(slice_at(asset, "pivot", 1)->x, 2);
    assert_pivot(asset, 2, 3, 1);
    trp_asset_destroy(asset);
}

TEST(inner_padding_is_no_part_of_the_picture)
{
    file_bytes sheet = {0};
    put_json(&sheet, "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'sourceSize': {'w': 3, 'h': 2},"
                     " 'spriteSourceSize': {'x': 1, 'y': 0, 'w': 2, 'h': 2}}], 'meta': {'app': 'aseprite.org'}}");
    trp_asset *asset = import_files(lay_out(&sheet, (const char *const[]){"s.json"}, 1), (trp_import_desc){0});
    assert_picture(asset, 0, ".RG/.BW");
    trp_asset_destroy(asset);
}

TEST(the_pivot_can_be_chosen_and_a_guess_is_a_warning)
{
    static const char hand[] = SLICE(hand, KEY(0, 0) "," KEY(1, 3));
    static const struct {
        const char *choice;
        float x, y;
    } choices[] = {{NULL, 3, 1}, {"hand", 3, 1}, {"center", 2, 2}};
    for (size_t i = 0; i < TRP_COUNT_OF(choices); i++) {
        trp_asset *asset = import_sheet("k 0|k 1|", hand, choices[i].choice);
        assert_pivot(asset, 1, choices[i].x, choices[i].y);
        assert_clips(asset, "k=0 1", choices[i].choice ? NULL : "guessed that the slice 'hand'");
    }
    const file_bytes sheet = make_sheet("k|", hand);
    trp_asset *asset = NULL;
    assert_fails(
        try_files(lay_out(&sheet, (const char *const[]){"s.json"}, 1), (trp_import_desc){.pivot = "foot"}, &asset, ERR),
        TRP_ERR_NOT_FOUND, "no slice 'foot'");
}

TEST(joined_files_keep_their_own_slices_and_clips)
{
    static const char *const paths[] = {"hero.json", "slime.json", "orc/hero.json"};
    const file_bytes sheets[] = {
        make_sheet("k 0|k 1|", "'frameTags': [" TAG(idle, 0, 1) "], " SLICE(box, KEY(1, 1) "," KEY(3, 2))),
        make_sheet("k 0|k 1|", TWO_TAGS(TAG(idle, 0, 0), TAG(melt, 1, 1))),
        make_sheet("k 0|k 1|", "'frameTags': [" TAG(idle, 0, 1) "], " SLICE(box, KEY(1, 3)))};
    const trp_import_desc desc = {.clip_files = paths + 1, .clip_file_count = 2, .pivot = "box"};
    trp_asset *asset = import_files(lay_out(sheets, paths, 3), desc);
    for (uint32_t frame = 1; frame < 6; frame++)
        assert_int_equal(slice_at(asset, "box", frame)->width, frame == 1 || frame == 5 ? 2 : 0);
    assert_pivot(asset, 3, 2, 2);
    assert_pivot(asset, 5, 3, 1);
    assert_clips(asset, "idle=0 1,slime/idle=2,melt=3,orc/idle=4 5", "'slime/idle'");
    assert_survives_damage(lay_out(sheets, paths, 3), desc);
}

TEST(numbered_frames_of_two_files_are_one_clip_unless_numbers_repeat)
{
    static const char *const paths[] = {"hero.json", "slime.json"};
    const file_bytes sheets[] = {make_sheet("run 0|idle 0|idle 1|", "'scale': 1"),
                                 make_sheet("run 1|idle 1|", "'scale': 2")};
    assert_clips(
        import_files(lay_out(sheets, paths, 2), (trp_import_desc){.clip_files = paths + 1, .clip_file_count = 1}),
        "run=0 3,idle=1 2,slime/idle=4", "slime.json: the atlas's scale of 2");
}

TEST(folders_name_the_clips_of_loose_frames)
{
    static const struct {
        const char *paths[4], *clips;
    } sets[] = {{{"a/idle/0.png", "a/idle/1.png", "a/run/2.png", "a/run/3.png"}, "idle=0 1,run=2 3"},
                {{"idle/f_0.png", "idle/f_1.png", "run\\f_1.png", "run\\f_0.png"}, "idle=0 1,run=3 2"},
                {{"cat/run0.png", "cat/sit0.png", "dog/run0.png", "dog/run1.png"}, "run=0,sit=1,dog/run=2 3"},
                {{"a/0.png", "a/1.png", "a/2.png", "a/3.png"}, "default=0 1 2 3"}};
    const file_bytes dot = make_tga("R"), images[] = {dot, dot, dot, dot};
    for (size_t i = 0; i < TRP_COUNT_OF(sets); i++)
        assert_clips(import_files(lay_out(images, sets[i].paths, 4),
                                  (trp_import_desc){.clip_files = sets[i].paths + 1, .clip_file_count = 3}),
                     sets[i].clips, i == 2 ? "'dog/run'" : NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_find_their_frames_whatever_the_export_did),
        cmocka_unit_test(slices_follow_frames_that_were_left_out),
        cmocka_unit_test(inner_padding_is_no_part_of_the_picture),
        cmocka_unit_test(the_pivot_can_be_chosen_and_a_guess_is_a_warning),
        cmocka_unit_test(joined_files_keep_their_own_slices_and_clips),
        cmocka_unit_test(numbered_frames_of_two_files_are_one_clip_unless_numbers_repeat),
        cmocka_unit_test(folders_name_the_clips_of_loose_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
