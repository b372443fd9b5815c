/* Draco, WebP and meshopt, and the codings that we lack. */
#include "import/samples.h"

#define SEED "gltf/flag_draco.gltf"
#define DRACO_START "RFJBQ08CAgEB" /* in base64: the signature, version 2.2, a mesh, Edgebreaker */
#define WEBP_START "UklGR"

TEST(a_draco_mesh_is_skinned_and_mapped)
{
    sample file;
    load_seed(&file, SEED);
    trp_asset *asset = import_sample(&file, NULL);
    const trp_mesh *mesh = trp_asset_mesh(asset, 0);
    assert_int_equal(mesh->index_count, 6);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        assert_near(mesh->uvs[2 * v], mesh->positions[v].x, 1e-6);
        assert_near(mesh->uvs[2 * v + 1], 1 - mesh->positions[v].y, 1e-6);
        assert_vec3_near(mesh->normals[v], 0, 0, 1, 1e-6);
    }
    assert_near(nearest_vertex_at(asset, 0, 0.5F, (trp_vec3){1, 1, 1}), 0, 1e-3);
    assert_near(nearest_vertex_at(asset, 0, 0.5F, (trp_vec3){1, 0, 0}), 0, 1e-3);
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
    trp_asset_destroy(asset);
    import_starved("flag.gltf", file.bytes, file.size, NULL);
}

TEST(webp_is_a_texture_and_a_sprite)
{
    static const char *const seeds[] = {SEED, "picture/dots.webp"};
    static const uint8_t dots[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 10, 20, 30, 128};
    for (size_t i = 0; i < TRP_COUNT_OF(seeds); i++) {
        sample file;
        load_seed(&file, seeds[i]);
        trp_asset *asset = import_sample(&file, NULL);
        assert_int_equal(trp_asset_get_info(asset)->texture_count, 1);
        assert_memory_equal(trp_asset_texture(asset, 0)->pixels, dots, sizeof dots);
        trp_asset_destroy(asset);
        assert_limit_named(seeds[i], TRP_DESC(trp_import_limits, .max_image_side = 1), "max_image_side");
    }
}

static trp_status import_draco(const sample *stream, const trp_import_desc *desc, trp_error *err)
{
    sample file;
    write_gltf(&file,
               "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'extensions':{'KHR_draco_mesh_compression':"
               "{'bufferView':0,'attributes':{'POSITION':0}}}}]}]",
               stream->bytes, stream->size);
    return try_import("sample", file.bytes, file.size, desc, err);
}

TEST(draco_counts_are_checked_before_decoding)
{
    static const struct {
        const char *seed;
        size_t vertices_at, triangles_at;
    } methods[] = {{"draco/edgebreaker.drc", 12, 13}, {"draco/sequential.drc", 12, 11}};
    for (size_t i = 0; i < TRP_COUNT_OF(methods); i++) {
        sample stream;
        load_seed(&stream, methods[i].seed);
        assert_ok(import_draco(&stream, NULL, ERR));
        sample huge = stream;
        memcpy(huge.bytes + methods[i].vertices_at, "\xFF\xFF\xFF\x7F", 4);
        assert_fails(import_draco(&huge, NULL, ERR), TRP_ERR_LIMIT, "max_vertices");
        huge = stream;
        memcpy(huge.bytes + methods[i].triangles_at, "\xFF\xFF\xFF\x7F", 4);
        assert_fails(import_draco(&huge, NULL, ERR), TRP_ERR_LIMIT, "max_decompressed_bytes");
        while (--stream.size > 0)
            assert_fails(import_draco(&stream, NULL, ERR), TRP_ERR_CORRUPT, "Draco data is damaged");
    }
}

static const damage SURFACE_FAULTS[] = {
    {DRACO_START, "RFJBQ08DAAEB", TRP_ERR_UNSUPPORTED, "not of version 2.2"},
    {"\"WEIGHTS_0\":3}}", "\"WEIGHTS_0\":9}}", TRP_ERR_CORRUPT, "no usable WEIGHTS_0"},
    {"0,\"attributes\":{\"POSITION\":0", "0,\"attributes\":{\"POSITION\":1", TRP_ERR_CORRUPT,
     "2 components for POSITION"},
    {"KHR_draco_mesh", "NEW_other_mesh", TRP_ERR_UNSUPPORTED, "requires the extension NEW_other_mesh_compression"},
    {"EXT_texture_webp", "KHR_texture_basisu", TRP_OK, "KHR_texture_basisu"},
    {WEBP_START, "q0tUWCAyMLsNChoKUklGR", TRP_OK, "'dots': KTX2 images are not read"}};

TEST(faults_and_unknown_codings_are_named)
{
    assert_damage_reported(SEED, SURFACE_FAULTS, TRP_COUNT_OF(SURFACE_FAULTS));
}

TEST(nothing_about_meshes_or_textures_refuses_a_clip)
{
    for (size_t i = 0; i < TRP_COUNT_OF(SURFACE_FAULTS); i++) {
        sample file;
        load_seed(&file, SEED);
        replace(&file, SURFACE_FAULTS[i].from, SURFACE_FAULTS[i].to);
        trp_asset *asset = import_sample(&file, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ANIMATION_ONLY));
        assert_vec3_near(joint_position_at(asset, 0, 0.5F, "top"), 0, 0, 1, 1e-3);
        assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
        trp_asset_destroy(asset);
    }
}

TEST(khronos_meshopt_reads_as_the_older_extension_does)
{
    sample file;
    load_seed(&file, "gltf/sail_meshopt.gltf");
    trp_asset *older = import_sample(&file, NULL);
    replace(&file, "EXT_meshopt", "KHR_meshopt");
    trp_asset *newer = import_sample(&file, NULL);
    assert_memory_equal(trp_asset_mesh(newer, 0)->positions, trp_asset_mesh(older, 0)->positions, 3 * sizeof(trp_vec3));
    trp_asset_destroy(older);
    trp_asset_destroy(newer);
    assert_damage_reported("gltf/sail_meshopt.gltf",
                           &(damage){"EXPONENTIAL", "COLOR", TRP_ERR_UNSUPPORTED, "COLOR filter"}, 1);
}

TEST(a_meshopt_coding_that_we_lack_gives_way_to_the_plain_copy)
{
    static const float data[] = {0, 0, 0, 2, 0, 0, 0, 1, 0};
    sample file;
    write_gltf(&file,
               "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
               "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
               "'bufferViews':[{'buffer':0,'byteLength':36,'extensions':{'KHR_meshopt_compression':"
               "{'buffer':0,'byteLength':4,'count':3,'byteStride':12,'mode':'ATTRIBUTES','filter':'COLOR'}}}]",
               data, sizeof data);
    trp_asset *asset = import_sample(&file, NULL);
    assert_vec3_near(trp_asset_get_info(asset)->rest_max, 2, 1, 0, 0);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draco_mesh_is_skinned_and_mapped),
        cmocka_unit_test(webp_is_a_texture_and_a_sprite),
        cmocka_unit_test(draco_counts_are_checked_before_decoding),
        cmocka_unit_test(faults_and_unknown_codings_are_named),
        cmocka_unit_test(nothing_about_meshes_or_textures_refuses_a_clip),
        cmocka_unit_test(khronos_meshopt_reads_as_the_older_extension_does),
        cmocka_unit_test(a_meshopt_coding_that_we_lack_gives_way_to_the_plain_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
