/* Faces index positions, UVs and colours separately. Each corner becomes a vertex here, and the bake welds them. */
#include <stdlib.h>

#include "base/color.h"
#include "base/math3d.h"
#include "import/ase/scene.h"
#include "import/text/number.h"

enum {
    POSITIONS,
    UVS,
    COLORS,
    LAYER_COUNT
};

enum {
    MOST_FANS = 64 /* round one position; faces beyond them are flat, which keeps the work linear */
};

typedef struct layer_keywords {
    const char *count, *list, *item, *face_list, *face;
} layer_keywords;

static const layer_keywords keywords[LAYER_COUNT] = {
    {"MESH_NUMVERTEX", "MESH_VERTEX_LIST", "MESH_VERTEX", "MESH_FACE_LIST", "MESH_FACE"},
    {"MESH_NUMTVERTEX", "MESH_TVERTLIST", "MESH_TVERT", "MESH_TFACELIST", "MESH_TFACE"},
    {"MESH_NUMCVERTEX", "MESH_CVERTLIST", "MESH_VERTCOL", "MESH_CFACELIST", "MESH_CFACE"}};

typedef struct face {
    uint32_t corners[LAYER_COUNT][3];
    trp_vec3 normals[3];
    uint32_t smoothing; /* a bit for each group */
    uint32_t material;
    uint32_t order;
} face;

typedef struct mesh_reader {
    const trp_ase_file *file;
    const trp_ase_entry *block;
    const trp_ase_node *node;
    trp_ase_material material;
    trp_vec3 *layers[LAYER_COUNT]; /* NULL for one that no face uses */
    uint32_t layer_counts[LAYER_COUNT];
    face *faces;
    uint32_t face_count;
    bool mirrored; /* the exporter then reverses each face, so that it faces out in world space */
} mesh_reader;

static trp_status read_index(trp_words *values, uint32_t count, const char *what, uint32_t *index)
{
    TRP_TRY(trp_expect_count(values, index));
    if (*index >= count)
        return TRP_FAIL_ON_LINE(values, TRP_ERR_CORRUPT, "there is no *%s %u: the mesh has %u", what, *index, count);
    return TRP_OK;
}

/* Counts the items that are there, so that a stated count never drives an allocation. */
static trp_status count_items(const mesh_reader *m, const char *stated_by, const trp_ase_entry *list, const char *item,
                              uint32_t *count)
{
    uint32_t stated = *count = trp_ase_count(list, item);
    TRP_TRY(trp_ase_whole(m->file, m->block, stated_by, &stated));
    if (stated != *count)
        return TRP_FAIL(m->file->reader->err, TRP_ERR_CORRUPT, "*%s is %u, but there are %u *%s", stated_by, stated,
                        *count, item);
    return TRP_OK;
}

static trp_status read_layer(mesh_reader *m, uint32_t layer)
{
    const layer_keywords *k = &keywords[layer];
    const trp_ase_entry *list = trp_ase_find(m->block, k->list);
    TRP_TRY(count_items(m, k->count, list, k->item, &m->layer_counts[layer]));
    m->layers[layer] = TRP_NEW(m->file->reader->scratch, trp_vec3, m->layer_counts[layer]);
    if (!m->layers[layer])
        return TRP_FAIL_MEMORY(m->file->reader->err);
    TRP_ASE_EACH (entry, list, k->item) {
        trp_words values = trp_ase_values(m->file, entry);
        uint32_t index = 0;
        TRP_TRY(read_index(&values, m->layer_counts[layer], k->item, &index));
        trp_vec3 *item = &m->layers[layer][index];
        TRP_TRY(trp_expect_float(&values, &item->x));
        TRP_TRY(trp_expect_float(&values, &item->y));
        if (layer != UVS) /* W is of no use, and is often not a number */
            TRP_TRY(trp_expect_float(&values, &item->z));
        if (layer == POSITIONS)
            *item = trp_mat34_point(&m->node->from_world, *item);
    }
    return TRP_OK;
}

static uint32_t corner_slot(const mesh_reader *m, uint32_t corner)
{
    return m->mirrored ? 2 - corner : corner;
}

static trp_status read_corners(mesh_reader *m, uint32_t layer, trp_words values, face **read)
{
    static const char *const labels[] = {"A:", "B:", "C:"};
    uint32_t index = 0;
    TRP_TRY(read_index(&values, m->face_count, keywords[POSITIONS].face, &index));
    *read = &m->faces[index];
    trp_take_word(&values, ":");
    for (uint32_t c = 0; c < 3; c++) {
        trp_take_word(&values, labels[c]);
        TRP_TRY(read_index(&values, m->layer_counts[layer], keywords[layer].item,
                           &(*read)->corners[layer][corner_slot(m, c)]));
    }
    return TRP_OK;
}

/* Group numbers from 1 to 32, between commas that are not decimal. */
static uint32_t smoothing_groups(trp_words values)
{
    uint32_t groups = 0;
    double group = 0;
    while (values.at && trp_words_remain(&values)) {
        trp_take_word(&values, ",");
        trp_words_remain(&values);
        values.at = trp_parse_number(values.at, values.end, false, &group);
        if (values.at && group >= 1 && group <= 32)
            groups |= UINT32_C(1) << ((uint32_t)group - 1);
    }
    return groups;
}

static trp_status read_faces(mesh_reader *m, uint32_t layer)
{
    face *current = NULL;
    const trp_ase_entry *list = trp_ase_find(m->block, keywords[layer].face_list);
    TRP_ASE_EACH (entry, list, NULL) {
        trp_words values = trp_ase_values(m->file, entry);
        if (trp_ase_is(entry, keywords[layer].face)) {
            TRP_TRY(read_corners(m, layer, values, &current));
        } else if (current && trp_ase_is(entry, "MESH_SMOOTHING")) {
            current->smoothing = smoothing_groups(values);
        } else if (current && trp_ase_is(entry, "MESH_MTLID") && trp_words_remain(&values)) {
            TRP_TRY(trp_expect_count(&values, &current->material));
            current->material %= m->material.count;
        }
    }
    if (!current)
        m->layers[layer] = NULL;
    return TRP_OK;
}

/* As long as twice the face's area. */
static trp_vec3 face_normal(const mesh_reader *m, const face *f)
{
    const trp_vec3 *p = m->layers[POSITIONS];
    const uint32_t *c = f->corners[POSITIONS];
    return trp_vec3_cross(trp_vec3_sub(p[c[1]], p[c[0]]), trp_vec3_sub(p[c[2]], p[c[0]]));
}

/* The file's normals are in the object's own space, which is not the node's once a pivot has been turned. They are
 * usable where its face normals agree with the faces. */
static bool read_normals(mesh_reader *m)
{
    face *current = NULL;
    uint32_t corner = 0;
    uint64_t corner_count = 0;
    double area = 0, agreeing_area = 0;
    const trp_ase_entry *list = trp_ase_find(m->block, "MESH_NORMALS");
    TRP_ASE_EACH (entry, list, NULL) {
        trp_words values = trp_ase_values(m->file, entry);
        uint32_t index = 0;
        trp_vec3 normal = {0};
        if (trp_expect_count(&values, &index) != TRP_OK || trp_expect_vec3(&values, &normal) != TRP_OK)
            return false; /* faces without area get normals that are not numbers */
        if (trp_ase_is(entry, "MESH_FACENORMAL") && index < m->face_count) {
            current = &m->faces[index];
            corner = 0;
            area += trp_vec3_length(face_normal(m, current));
            agreeing_area += trp_vec3_dot(face_normal(m, current), trp_vec3_normalize(normal));
        } else if (current && corner < 3 && trp_ase_is(entry, "MESH_VERTEXNORMAL")) {
            current->normals[corner_slot(m, corner++)] = normal;
            corner_count++;
        }
    }
    return corner_count == (uint64_t)m->face_count * 3 && agreeing_area > 0.999 * area;
}

/* The faces round one position that have the same smoothing groups. */
typedef struct fan {
    struct fan *next;
    uint32_t smoothing;
    trp_vec3 normal;
} fan;

static trp_status smooth_normals(mesh_reader *m)
{
    trp_arena *scratch = m->file->reader->scratch;
    fan *heads = TRP_NEW(scratch, fan, m->layer_counts[POSITIONS]);
    fan *unused = TRP_NEW(scratch, fan, (size_t)m->face_count * 3);
    if (!heads || !unused)
        return TRP_FAIL_MEMORY(m->file->reader->err);
    for (size_t i = 0; i < (size_t)m->face_count * 3; i++) {
        face *f = &m->faces[i / 3];
        fan *at = &heads[f->corners[POSITIONS][i % 3]];
        for (uint32_t passed = 0; at->smoothing != f->smoothing; at = at->next) {
            if (++passed > MOST_FANS) {
                f->smoothing = 0;
                break;
            }
            if (!at->next) {
                at->next = unused++;
                at->next->smoothing = f->smoothing;
            }
        }
        if (f->smoothing != 0)
            at->normal = trp_vec3_add(at->normal, face_normal(m, f));
    }
    for (size_t i = 0; i < (size_t)m->face_count * 3; i++) {
        face *f = &m->faces[i / 3];
        trp_vec3 sum = f->smoothing == 0 ? face_normal(m, f) : (trp_vec3){0, 0, 0};
        for (const fan *at = &heads[f->corners[POSITIONS][i % 3]]; at; at = at->next)
            sum = at->smoothing & f->smoothing ? trp_vec3_add(sum, at->normal) : sum;
        f->normals[i % 3] = trp_vec3_normalize(sum);
    }
    return TRP_OK;
}

static void fill_vertex(const mesh_reader *m, const face *f, uint32_t vertex, trp_source_mesh *mesh)
{
    const uint32_t corner = vertex % 3;
    mesh->indices[vertex] = vertex;
    mesh->positions[vertex] = m->layers[POSITIONS][f->corners[POSITIONS][corner]];
    mesh->normals[vertex] = f->normals[corner];
    if (m->layers[UVS]) {
        const trp_vec3 uv = m->layers[UVS][f->corners[UVS][corner]];
        mesh->uvs[vertex * 2] = uv.x;
        mesh->uvs[vertex * 2 + 1] = 1 - uv.y;
    }
    if (m->layers[COLORS]) {
        const trp_vec3 color = m->layers[COLORS][f->corners[COLORS][corner]];
        const float channels[] = {color.x, color.y, color.z, 1};
        for (uint32_t c = 0; c < 4; c++)
            mesh->colors[vertex * 4 + c] = (uint8_t)lrintf(trp_srgb_to_linear(trp_clamp(channels[c], 0, 1)) * 255);
    }
}

static trp_status add_mesh(const mesh_reader *m, uint32_t node, const face *faces, uint32_t face_count)
{
    trp_reader *reader = m->file->reader;
    const uint32_t count = face_count * 3;
    trp_source_mesh *mesh = TRP_PUSH(reader->arena, &reader->source->meshes);
    if (!mesh)
        return TRP_FAIL_MEMORY(reader->err);
    *mesh = (trp_source_mesh){.node = node,
                              .material = m->material.first + faces->material,
                              .vertex_count = count,
                              .index_count = count,
                              .indices = TRP_NEW(reader->arena, uint32_t, count),
                              .positions = TRP_NEW(reader->arena, trp_vec3, count),
                              .normals = TRP_NEW(reader->arena, trp_vec3, count),
                              .uvs = m->layers[UVS] ? TRP_NEW(reader->arena, float, (size_t)count * 2) : NULL,
                              .colors = m->layers[COLORS] ? TRP_NEW(reader->arena, uint8_t, (size_t)count * 4) : NULL};
    if (!mesh->indices || !mesh->positions || !mesh->normals || (m->layers[UVS] && !mesh->uvs) ||
        (m->layers[COLORS] && !mesh->colors))
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t vertex = 0; vertex < count; vertex++)
        fill_vertex(m, &faces[vertex / 3], vertex, mesh);
    return TRP_OK;
}

static int compare_materials(const void *left, const void *right)
{
    const face *a = left, *b = right;
    if (a->material != b->material)
        return a->material < b->material ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static trp_status add_mesh_per_material(const mesh_reader *m, uint32_t node)
{
    for (uint32_t i = 0; i < m->face_count; i++)
        m->faces[i].order = i;
    qsort(m->faces, m->face_count, sizeof(face), compare_materials);
    for (uint32_t start = 0, end = 1; start < m->face_count; end++) {
        if (end == m->face_count || m->faces[end].material != m->faces[start].material) {
            TRP_TRY(add_mesh(m, node, m->faces + start, end - start));
            start = end;
        }
    }
    return TRP_OK;
}

static trp_status warn_of_deformers(const mesh_reader *m)
{
    trp_reader *reader = m->file->reader;
    if (trp_ase_find(m->node->object, "MESH_ANIMATION"))
        TRP_TRY(trp_warn(reader, "the vertex animation of '%s' is dropped", m->node->label));
    /* 3ds Max's own exporter writes no skins. These come from altered ones. */
    static const char *const skins[] = {"MESH_WEIGHTS", "MESH_SOFTSKINVERTS", "MESH_SOFTSKIN", "SKIN", "PHYSIQUE"};
    for (size_t i = 0; i < TRP_COUNT_OF(skins); i++) {
        if (trp_ase_find(m->node->object, skins[i]) || trp_ase_find(m->block, skins[i]))
            return trp_warn(reader, "the skin of '%s' is dropped, so it follows its node rigidly", m->node->label);
    }
    return TRP_OK;
}

static trp_status read_mesh(trp_ase_scene *scene, mesh_reader *m, uint32_t node)
{
    trp_reader *reader = scene->file.reader;
    const trp_ase_entry *list = trp_ase_find(m->block, keywords[POSITIONS].face_list);
    TRP_TRY(count_items(m, "MESH_NUMFACES", list, keywords[POSITIONS].face, &m->face_count));
    if (m->face_count == 0)
        return TRP_OK;
    scene->vertex_count += (uint64_t)m->face_count * 3;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_vertices, scene->vertex_count, "vertices"));
    m->faces = TRP_NEW(reader->scratch, face, m->face_count);
    if (!m->faces)
        return TRP_FAIL_MEMORY(reader->err);

    TRP_TRY(warn_of_deformers(m));
    TRP_TRY(trp_ase_node_material(scene, m->node, &m->material));
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
        TRP_TRY(read_layer(m, layer));
        if (layer == POSITIONS || m->layer_counts[layer] > 0)
            TRP_TRY(read_faces(m, layer));
        else
            m->layers[layer] = NULL;
    }
    if (!read_normals(m))
        TRP_TRY(smooth_normals(m));
    return add_mesh_per_material(m, node);
}

trp_status trp_ase_read_mesh(trp_ase_scene *scene, uint32_t node)
{
    mesh_reader m = {.file = &scene->file, .node = &scene->nodes.items[node]};
    m.block = trp_ase_find(m.node->object, "MESH");
    m.mirrored = trp_mat34_determinant(&m.node->from_world) < 0;
    const trp_status status = read_mesh(scene, &m, node);
    if (status != TRP_OK)
        trp_error_prefix(scene->file.reader->err, "mesh '%s'", m.node->label);
    return status;
}
