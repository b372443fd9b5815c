#include "import/fbx/transform.h"

static const char *const PART_NAMES[FBX_PART_COUNT] = {
    "Lcl Translation", "Lcl Rotation", "Lcl Scaling",   "RotationOffset", "RotationPivot",
    "PreRotation",     "PostRotation", "ScalingOffset", "ScalingPivot",
};

static const uint8_t ORDER_AXES[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

static const trp_vec3 ZERO = {0, 0, 0}, ONE = {1, 1, 1};

fbx_part trp_fbx_part_named(trp_bytes property)
{
    fbx_part part = FBX_TRANSLATION;
    while (part < FBX_PART_COUNT && !fbx_is(property, PART_NAMES[part]))
        part++;
    return part;
}

fbx_chain trp_fbx_read_chain(const fbx_object *model)
{
    fbx_chain chain = {.rotation_active = trp_fbx_integer_property(model, "RotationActive", 1) != 0 &&
                                          trp_fbx_integer_property(model, "RotationSpaceForLimitOnly", 0) == 0};
    for (fbx_part part = FBX_TRANSLATION; part < FBX_PART_COUNT; part++)
        chain.parts[part] = trp_fbx_vector_property(model, PART_NAMES[part], part == FBX_SCALING ? ONE : ZERO);
    const int64_t order = trp_fbx_integer_property(model, "RotationOrder", FBX_ORDER_XYZ);
    if (chain.rotation_active && order >= FBX_ORDER_XYZ && order <= FBX_ORDER_ZYX)
        chain.order = (fbx_rotation_order)order;
    return chain;
}

trp_quat trp_fbx_euler_to_quat(trp_vec3 degrees, fbx_rotation_order order)
{
    const float angles[3] = {degrees.x, degrees.y, degrees.z};
    trp_quat rotation = TRP_QUAT_IDENTITY;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t axis = ORDER_AXES[order][i];
        if (angles[axis] == 0)
            continue;
        /* In double precision, many whole turns lose nothing, and 180 degrees stays on its own side of half a turn. */
        const double half = angles[axis] * (TRP_PI / 360);
        float direction[3] = {0, 0, 0};
        direction[axis] = (float)sin(half);
        rotation = trp_quat_mul((trp_quat){direction[0], direction[1], direction[2], (float)cos(half)}, rotation);
    }
    return rotation;
}

trp_vec3 trp_fbx_quat_to_euler(trp_quat rotation, fbx_rotation_order order)
{
    const trp_mat34 matrix = trp_mat34_from_transform(&(trp_transform){ZERO, rotation, ONE});
    const float(*m)[4] = matrix.m;
    const uint32_t i = ORDER_AXES[order][0], j = ORDER_AXES[order][1], k = ORDER_AXES[order][2];
    const float sign = j == (i + 1) % 3 ? 1.0F : -1.0F;

    /* The last angle is whatever the first leaves over, so the three agree even in gimbal lock. */
    float radians[3];
    radians[i] = atan2f(sign * m[k][j], m[k][k]);
    radians[j] = atan2f(-sign * m[k][i], hypotf(m[i][i], m[j][i]));
    const float sine = sign * sinf(radians[i]), cosine = cosf(radians[i]);
    radians[k] = atan2f(sign * (sine * m[i][k] - cosine * m[i][j]), cosine * m[j][j] - sine * m[j][k]);
    return trp_vec3_scale((trp_vec3){radians[0], radians[1], radians[2]}, (float)(180 / TRP_PI));
}

trp_transform trp_fbx_chain_transform(const fbx_chain *chain)
{
    const trp_vec3 *parts = chain->parts;
    trp_quat rotation = trp_fbx_euler_to_quat(parts[FBX_ROTATION], chain->order);
    if (chain->rotation_active) {
        const trp_quat pre = trp_fbx_euler_to_quat(parts[FBX_PRE_ROTATION], FBX_ORDER_XYZ);
        const trp_quat post = trp_fbx_euler_to_quat(parts[FBX_POST_ROTATION], FBX_ORDER_XYZ);
        rotation = trp_quat_mul(trp_quat_mul(pre, rotation), trp_quat_conjugate(post));
    }
    /* Follow the node's origin: scaled about one pivot, then turned about the other. */
    const trp_vec3 scaled = trp_vec3_add(parts[FBX_SCALING_OFFSET],
                                         trp_vec3_mul(parts[FBX_SCALING_PIVOT], trp_vec3_sub(ONE, parts[FBX_SCALING])));
    const trp_vec3 turned = trp_vec3_add(parts[FBX_ROTATION_PIVOT],
                                         trp_quat_rotate(rotation, trp_vec3_sub(scaled, parts[FBX_ROTATION_PIVOT])));
    const trp_vec3 moved = trp_vec3_add(parts[FBX_TRANSLATION], trp_vec3_add(parts[FBX_ROTATION_OFFSET], turned));
    return (trp_transform){moved, rotation, parts[FBX_SCALING]};
}

trp_transform trp_fbx_geometric_transform(const fbx_object *model)
{
    return (trp_transform){
        trp_fbx_vector_property(model, "GeometricTranslation", ZERO),
        trp_fbx_euler_to_quat(trp_fbx_vector_property(model, "GeometricRotation", ZERO), FBX_ORDER_XYZ),
        trp_fbx_vector_property(model, "GeometricScaling", ONE)};
}
