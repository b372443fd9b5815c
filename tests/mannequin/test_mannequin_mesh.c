/* The mannequin's triangles and atlas. */
#include "model/mesh.h"
#include "support/test.h"

static mesh *create(const part_list *list)
{
    mesh *shape = mesh_create(list);
    require(shape, "out of memory");
    return shape;
}

/* The first vertex at each position, which joins the two sides of a texture seam. */
static void weld(const mesh *shape, uint16_t *first_at)
{
    for (uint16_t v = 0; v < shape->vertex_count; v++) {
        first_at[v] = 0;
        while (trp_vec3_distance(shape->positions[first_at[v]], shape->positions[v]) > 0)
            first_at[v]++;
    }
}

static void assert_closed(const part_list *list)
{
    mesh *shape = create(list);
    uint16_t first_at[MESH_MAX_VERTICES] = {0};
    weld(shape, first_at);
    uint8_t(*uses)[MESH_MAX_VERTICES] = calloc(MESH_MAX_VERTICES, sizeof *uses);
    require(uses, "out of memory");
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < shape->index_count; i++) {
            const uint16_t from = first_at[shape->indices[i]];
            const uint16_t to = first_at[shape->indices[i - i % 3 + (i + 1) % 3]];
            if (pass == 0)
                uses[from][to]++;
            else
                require(uses[from][to] == 1 && uses[to][from] == 1, "%s: edge %u is not shared once", list->name, i);
        }
    }
    free(uses);
    free(shape);
}

TEST(surfaces_are_closed)
{
    assert_closed(&BODY_PARTS);
    assert_closed(&RIFLE_PARTS);
}

TEST(stands_on_the_ground_at_human_height_within_its_budget)
{
    mesh *body = create(&BODY_PARTS);
    mesh *rifle = create(&RIFLE_PARTS);
    assert_in_range((body->index_count + rifle->index_count) / 3, 5000, 7000);
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t v = 0; v < body->vertex_count; v++) {
        low = fminf(low, body->positions[v].y);
        high = fmaxf(high, body->positions[v].y);
    }
    assert_near(low, 0, 1e-5);
    assert_near(high, 1.8, 0.01);
    free(body);
    free(rifle);
}

TEST(charts_tile_the_atlas)
{
    const part_list *const lists[] = {&BODY_PARTS, &RIFLE_PARTS};
    for (uint32_t texel = 0; texel < ATLAS_SIZE * ATLAS_SIZE; texel++) {
        const uint32_t x = texel % ATLAS_SIZE;
        const uint32_t y = texel / ATLAS_SIZE;
        uint32_t owners = 0;
        for (size_t list = 0; list < 2; list++) {
            for (size_t i = 0; i < lists[list]->count; i++) {
                const chart box = lists[list]->parts[i].texels;
                owners += x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
            }
        }
        require(owners == 1, "texel %u, %u is in %u charts", x, y, owners);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_are_closed),
        cmocka_unit_test(stands_on_the_ground_at_human_height_within_its_budget),
        cmocka_unit_test(charts_tile_the_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
