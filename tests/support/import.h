/* Importing files that a test holds in memory. Link test_support_import. */
#ifndef TESTS_SUPPORT_IMPORT_H
#define TESTS_SUPPORT_IMPORT_H

#include <troupe/import.h>
#include <troupe/pose.h>

typedef struct memory_file {
    const char *path;
    const void *bytes;
    size_t size;
} memory_file;

/* Serves a list that ends with a NULL path. */
trp_file_reader memory_file_reader(const memory_file *files);

/* These must succeed. desc may be NULL. */
trp_asset *import_bytes(const char *path, const void *bytes, size_t size, const trp_import_desc *desc);
trp_asset *import_text(const char *path, const char *text);

/* Imports, destroys whatever came of it, and gives the status. */
trp_status try_import(const char *path, const void *bytes, size_t size, const trp_import_desc *desc, trp_error *err);

bool has_warning(const trp_asset *asset, const char *part);

/* A pose, which the caller destroys, at one time of one clip. TRP_NONE gives the rest pose. */
trp_pose *pose_at(const trp_asset *asset, uint32_t clip, float time_s);
trp_mat34 joint_matrix_at(const trp_asset *asset, uint32_t clip, float time_s, const char *joint);
trp_vec3 joint_position_at(const trp_asset *asset, uint32_t clip, float time_s, const char *joint);

/* How far from `point` the nearest skinned vertex is. */
float nearest_vertex_at(const trp_asset *asset, uint32_t clip, float time_s, trp_vec3 point);

/* Cuts the file short at up to 200 points. Each must import or fail with a message naming the file, and leak nothing.
 * Gives how many failed. */
uint32_t import_cut_short(const char *path, const void *bytes, size_t size, const trp_import_desc *desc);

/* Fails each allocation of an import in turn. */
void import_starved(const char *path, const void *bytes, size_t size, const trp_import_desc *desc);

#endif
