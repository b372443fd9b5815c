#include <troupe/pose.h>

#include "asset/file/troupe_file.h"
#include "base/crc32.h"
#include "support/counting_allocator.h"
#include "support/random_asset.h"
#include "support/test.h"

enum {
    VERSION_OFFSET = 8,
    HEADER_SIZE = 24
};

typedef struct sample {
    trp_arena arena;
    trp_asset *asset;
    trp_bytes file;
} sample;

static int make_sample(void **state)
{
    sample *made = calloc(1, sizeof *made);
    require(made, "out of memory");
    rng r = {7};
    made->arena = trp_arena_make(NULL);
    made->asset = random_asset(&r, &(random_asset_desc){.joint_count = 9,
                                                        .clip_count = 2,
                                                        .morph_count = 2,
                                                        .vertex_count = 9,
                                                        .uneven_keys = true,
                                                        .steps = true,
                                                        .dual_quaternions = true});
    assert_ok(trp_asset_encode(made->asset, &made->arena, &made->file, ERR));
    *state = made;
    return 0;
}

static int free_sample(void **state)
{
    sample *made = *state;
    trp_asset_destroy(made->asset);
    trp_arena_free(&made->arena);
    free(made);
    return 0;
}

static uint8_t *copy_file(sample *s)
{
    uint8_t *copy = TRP_COPY(&s->arena, uint8_t, s->file.data, s->file.size);
    require(copy, "out of memory");
    return copy;
}

TEST(the_checksum_is_zlibs)
{
    assert_int_equal(trp_crc32((const uint8_t *)"123456789", 9), 0xCBF43926);
    assert_int_equal(trp_crc32((const uint8_t *)"The quick brown fox jumps over the lazy dog", 43), 0x414FA339);
}

TEST(a_saved_asset_loads_whole_and_saves_to_the_same_bytes)
{
    sample *s = *state;
    const char *path = "saved_\xED\x8C\x94.troupe";
    trp_asset *loaded = NULL;
    assert_ok(trp_asset_save(s->asset, path, ERR));
    assert_ok(trp_asset_load(path, NULL, &loaded, ERR));

    trp_bytes again;
    assert_ok(trp_asset_encode(loaded, &s->arena, &again, ERR));
    assert_int_equal(again.size, s->file.size);
    assert_memory_equal(again.data, s->file.data, again.size);
    assert_int_equal(trp_asset_find_joint(loaded, "j5"), 5);
    assert_int_equal(trp_asset_find_clip(loaded, "c1"), 1);
    assert_int_equal(trp_asset_find_clip(loaded, "c2"), TRP_NONE);
    for (uint32_t joint = 0; joint < 9; joint++) {
        const trp_transform before = trp_clip_joint_key(&s->asset->clips[1], 1, joint);
        const trp_transform after = trp_clip_joint_key(&loaded->clips[1], 1, joint);
        assert_memory_equal(&before, &after, sizeof before);
    }
    trp_asset_destroy(loaded);
}

TEST(every_cut_is_refused)
{
    const sample *s = *state;
    trp_asset *loaded = NULL;
    for (size_t size = 0; size < s->file.size; size++)
        assert_fails(trp_asset_load_memory(s->file.data, size, NULL, &loaded, ERR), TRP_ERR_TRUNCATED, "cut short");
    assert_null(loaded);
}

TEST(damage_and_newer_versions_are_named)
{
    sample *s = *state;
    trp_asset *loaded = NULL;
    uint8_t *copy = copy_file(s);
    copy[s->file.size / 2] ^= 4;
    assert_fails(trp_asset_load_memory(copy, s->file.size, NULL, &loaded, ERR), TRP_ERR_CORRUPT, "checksum");
    copy[VERSION_OFFSET] = 99;
    assert_fails(trp_asset_load_memory(copy, s->file.size, NULL, &loaded, ERR), TRP_ERR_UNSUPPORTED, "version 99");
    copy[0] = 'g';
    assert_fails(trp_asset_load_memory(copy, s->file.size, NULL, &loaded, ERR), TRP_ERR_CORRUPT, "not a .troupe");
    assert_fails(trp_asset_load("absent.troupe", NULL, &loaded, ERR), TRP_ERR_IO, "absent.troupe");
}

static trp_status load_with_section(sample *s, const char *tag, uint32_t flags, trp_asset **loaded, trp_error *err)
{
    const uint64_t contents = 5;
    const size_t extra = 16 + contents, size = s->file.size + extra;
    uint8_t *bytes = TRP_NEW(&s->arena, uint8_t, size);
    require(bytes, "out of memory");
    memcpy(bytes + HEADER_SIZE, tag, 4);
    memcpy(bytes + HEADER_SIZE + 4, &flags, 4);
    memcpy(bytes + HEADER_SIZE + 8, &contents, 8);
    memcpy(bytes + HEADER_SIZE + extra, s->file.data + HEADER_SIZE, s->file.size - HEADER_SIZE);
    trp_seal_troupe_file(bytes, size);
    return trp_asset_load_memory(bytes, size, NULL, loaded, err);
}

TEST(a_later_section_is_skipped_unless_it_is_needed)
{
    trp_asset *loaded = NULL;
    assert_fails(load_with_section(*state, "NEXT", 1, &loaded, ERR), TRP_ERR_UNSUPPORTED, "'NEXT'");
    assert_fails(load_with_section(*state, "MESH", 1, &loaded, ERR), TRP_ERR_CORRUPT, "missing");
    assert_fails(load_with_section(*state, "\x1B[2J", 1, &loaded, ERR), TRP_ERR_CORRUPT, "no tag");
    assert_ok(load_with_section(*state, "NEXT", 0, &loaded, ERR));
    assert_int_equal(trp_asset_get_info(loaded)->clip_count, 2);
    assert_non_null(strstr(trp_asset_warning(loaded, 0), "skipped"));
    trp_asset_destroy(loaded);
}

/* The sanitizers watch this one: whatever a wrong byte under a right checksum gives must be safe to use. */
TEST(a_resealed_file_is_refused_or_safe)
{
    sample *s = *state;
    uint8_t *copy = copy_file(s);
    uint32_t refused = 0;
    for (size_t at = HEADER_SIZE; at < s->file.size; at += 3) {
        copy[at] ^= 0xFF;
        trp_seal_troupe_file(copy, s->file.size);
        trp_asset *loaded = NULL;
        if (trp_asset_load_memory(copy, s->file.size, NULL, &loaded, NULL) == TRP_OK) {
            trp_pose *pose = NULL;
            trp_vec3 positions[9];
            assert_ok(trp_pose_create(loaded, NULL, &pose, ERR));
            assert_ok(trp_skin(
                loaded, TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(pose), .positions = positions), ERR));
            trp_pose_destroy(pose);
        }
        refused += loaded == NULL;
        trp_asset_destroy(loaded);
        copy[at] ^= 0xFF;
    }
    assert_true(refused > 100);
}

static trp_status load_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    const sample *s = context;
    trp_asset *loaded = NULL;
    const trp_status status = trp_asset_load_memory(s->file.data, s->file.size,
                                                    TRP_DESC(trp_load_desc, .allocator = allocator), &loaded, err);
    trp_asset_destroy(loaded);
    return status;
}

TEST(loading_survives_exhausted_memory)
{
    fail_each_allocation(load_with, *state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_zlibs),
        cmocka_unit_test(a_saved_asset_loads_whole_and_saves_to_the_same_bytes),
        cmocka_unit_test(every_cut_is_refused),
        cmocka_unit_test(damage_and_newer_versions_are_named),
        cmocka_unit_test(a_later_section_is_skipped_unless_it_is_needed),
        cmocka_unit_test(a_resealed_file_is_refused_or_safe),
        cmocka_unit_test(loading_survives_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, make_sample, free_sample);
}
