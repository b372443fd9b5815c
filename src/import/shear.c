#include "import/shear.h"

#include "base/math3d.h"

enum {
    JACOBI_SWEEPS = 6 /* a 3x3 matrix reaches a float's precision in about four */
};

bool trp_mat34_shears(const trp_mat34 *matrix, float tolerance)
{
    for (uint32_t i = 0; i < 3; i++) {
        const trp_vec3 a = trp_vec3_normalize(trp_mat34_column(matrix, i));
        const trp_vec3 b = trp_vec3_normalize(trp_mat34_column(matrix, (i + 1) % 3));
        if (fabsf(trp_vec3_dot(a, b)) > tolerance)
            return true;
    }
    return false;
}

/* One-sided Jacobi: turn pairs of columns in their own plane until all three are at right angles. */
trp_shear_split trp_split_shear(const trp_mat34 *matrix)
{
    static const trp_vec3 third_axis[3] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    trp_transform turn = TRP_TRANSFORM_IDENTITY;
    trp_mat34 turned = *matrix;
    for (uint32_t step = 0; step < 3 * JACOBI_SWEEPS && trp_mat34_shears(&turned, 1e-7F); step++) {
        const trp_vec3 a = trp_mat34_column(&turned, step % 3), b = trp_mat34_column(&turned, (step + 1) % 3);
        if (fabsf(trp_vec3_dot(a, b)) <= 1e-7F * trp_vec3_length(a) * trp_vec3_length(b))
            continue;
        const float spread = trp_vec3_dot(a, a) - trp_vec3_dot(b, b);
        const float angle = atan2f(2 * trp_vec3_dot(a, b) * copysignf(1, spread), fabsf(spread)) / 2;
        const trp_quat step_turn = trp_quat_axis_angle(third_axis[step % 3], angle);
        turn.rotation = trp_quat_normalize(trp_quat_mul(turn.rotation, step_turn));
        const trp_mat34 turn_matrix = trp_mat34_from_transform(&turn);
        turned = trp_mat34_mul(matrix, &turn_matrix);
    }
    return (trp_shear_split){trp_mat34_decompose(&turned), trp_quat_conjugate(turn.rotation)};
}

trp_status trp_add_shear_helper(trp_reader *reader, uint32_t node, const trp_shear_split *rest)
{
    trp_source *source = reader->source;
    const char *owner_name = source->nodes.items[node].name;
    const char *name = owner_name ? trp_arena_printf(reader->arena, "%s:shear", owner_name)
                                  : trp_arena_printf(reader->arena, "#%u:shear", node);
    trp_source_node *helper = name ? TRP_PUSH(reader->arena, &source->nodes) : NULL;
    if (!helper)
        return TRP_FAIL_MEMORY(reader->err);
    trp_source_node *owner = &source->nodes.items[node];
    *helper = (trp_source_node){name, owner->parent, node, TRP_JOINT_HELPER, rest->outer, NULL};
    owner->parent = source->nodes.count - 1;
    owner->rest = (trp_transform){{0, 0, 0}, rest->inner, {1, 1, 1}};
    return TRP_OK;
}
