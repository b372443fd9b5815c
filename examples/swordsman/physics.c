#include "physics.h"

#include <stdlib.h>
#include <string.h>

#include <ode/ode.h>

#include "common/common.h"
#include "level.h"

static const float LONGEST_STEP_S = 1.0F / 240, SHOVE = 3.5F, SWING_LIMIT = 0.7F, DEEPEST_BEND = 2.4F;

struct physics {
    dWorldID world;
    dSpaceID level, limbs;
    dJointGroupID contacts, joints;
    dBodyID bodies[LIMB_COUNT]; /* each has its joint's axes, and its capsule's middle for an origin */
    trp_vec3 middles[LIMB_COUNT];
};

physics *physics_create(void)
{
    physics *self = calloc(1, sizeof *self);
    if (!self)
        exit(EXIT_FAILURE);
    dInitODE2(0);
    *self = (physics){dWorldCreate(), dSimpleSpaceCreate(0), dSimpleSpaceCreate(0), dJointGroupCreate(0),
                      .joints = dJointGroupCreate(0)};
    dWorldSetGravity(self->world, 0, -9.81, 0);
    dWorldSetAngularDamping(self->world, 0.02);
    dWorldSetContactMaxCorrectingVel(self->world, 0.3); /* a foot's capsule starts a little way into the ground */
    dCreatePlane(self->level, 0, 1, 0, 0);
    for (const box *step = STEPS; step != STEPS + STEP_COUNT; step++)
        dGeomSetPosition(dCreateBox(self->level, 2 * step->radii.x, 2 * step->radii.y, 2 * step->radii.z),
                         step->center.x, step->center.y, step->center.z);
    return self;
}

void physics_destroy(physics *self)
{
    if (!self)
        return;
    dJointGroupDestroy(self->contacts);
    dJointGroupDestroy(self->joints);
    dSpaceDestroy(self->limbs);
    dSpaceDestroy(self->level);
    dWorldDestroy(self->world);
    dCloseODE();
    free(self);
}

static void make_body(physics *self, uint32_t index, const trp_collider *limb)
{
    const trp_vec3 a = limb->from, b = limb->to;
    const float length = distance_between(a, b);
    dBodyID body = self->bodies[index] = dBodyCreate(self->world);
    self->middles[index] = (trp_vec3){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
    dMatrix3 axes;
    dRFromZAxis(axes, b.x - a.x, b.y - a.y, length > 0 ? b.z - a.z : 1);
    dGeomID capsule = dCreateCapsule(self->limbs, limb->radius, length);
    dGeomSetBody(capsule, body);
    dGeomSetOffsetRotation(capsule, axes);
    dMass mass;
    dMassSetCapsule(&mass, 1000, 3, limb->radius, length);
    dMassRotate(&mass, axes);
    dBodySetMass(body, &mass);
}

static void place_body(dBodyID body, trp_vec3 middle, trp_transform place, trp_velocity velocity)
{
    const trp_mat34 joint = trp_matrix_from_transform(place);
    const trp_vec3 at = placed(&joint, middle), v = velocity.linear, w = velocity.angular;
    const trp_vec3 r = {at.x - place.translation.x, at.y - place.translation.y, at.z - place.translation.z};
    dBodySetPosition(body, at.x, at.y, at.z);
    dBodySetQuaternion(body, (dQuaternion){place.rotation.w, place.rotation.x, place.rotation.y, place.rotation.z});
    dBodySetLinearVel(body, v.x + w.y * r.z - w.z * r.y, v.y + w.z * r.x - w.x * r.z, v.z + w.x * r.y - w.y * r.x);
    dBodySetAngularVel(body, w.x, w.y, w.z);
}

/* Knees and elbows are hinges about X, which fold one way from straight. The rest swing a little from where they are.
 */
static void link_body(const physics *self, dBodyID body, dBodyID parent, const char *name, trp_vec3 at)
{
    const float fold = strncmp(name, "calf", 4) == 0 ? 1.0F : strncmp(name, "lowerarm", 8) == 0 ? -1.0F : 0;
    dVector3 x, z, down, down_in_parent;
    dBodyVectorToWorld(body, 1, 0, 0, x);
    dBodyVectorToWorld(body, 0, 0, 1, z);
    dJointID joint =
        fold != 0 ? dJointCreateHinge(self->world, self->joints) : dJointCreateBall(self->world, self->joints);
    dJointAttach(joint, body, parent);
    if (fold != 0) {
        dBodyVectorToWorld(body, 0, -1, 0, down);
        dBodyVectorFromWorld(parent, down[0], down[1], down[2], down_in_parent);
        const dReal bend = fold * atan2(-down_in_parent[2], -down_in_parent[1]);
        dJointSetHingeAnchor(joint, at.x, at.y, at.z);
        dJointSetHingeAxis(joint, fold * x[0], fold * x[1], fold * x[2]);
        dJointSetHingeParam(joint, dParamLoStop, fmin(-bend, 0));
        dJointSetHingeParam(joint, dParamHiStop, fmax(DEEPEST_BEND - bend, 0));
        return;
    }
    dJointSetBallAnchor(joint, at.x, at.y, at.z);
    dJointID limits = dJointCreateAMotor(self->world, self->joints);
    dJointAttach(limits, body, parent);
    dJointSetAMotorMode(limits, dAMotorEuler);
    dJointSetAMotorAxis(limits, 0, 1, x[0], x[1], x[2]);
    dJointSetAMotorAxis(limits, 2, 2, z[0], z[1], z[2]);
    const float limit = strncmp(name, "spine", 5) == 0 ? SWING_LIMIT / 3 : SWING_LIMIT;
    for (int axis = 0; axis < 3; axis++) {
        dJointSetAMotorParam(limits, dParamLoStop + axis * dParamGroup, -limit);
        dJointSetAMotorParam(limits, dParamHiStop + axis * dParamGroup, limit);
    }
}

/* The limb that another hangs from, or LIMB_COUNT. */
static uint32_t parent_limb(const swordsman *player, uint32_t limb)
{
    const trp_joint *joint =
        trp_asset_joint(player->asset, trp_asset_find_joint(player->asset, player->limbs[limb].joint));
    while ((joint = trp_asset_joint(player->asset, joint->parent)) != NULL) {
        for (uint32_t i = 0; i < LIMB_COUNT; i++) {
            if (strcmp(player->limbs[i].joint, joint->name) == 0)
                return i;
        }
    }
    return LIMB_COUNT;
}

void physics_drop(physics *self, const swordsman *player, const trp_transform *places, const trp_velocity *velocities)
{
    dJointGroupEmpty(self->joints);
    for (uint32_t i = 0; i < LIMB_COUNT; i++) {
        if (!self->bodies[i])
            make_body(self, i, &player->limbs[i]);
        trp_velocity shoved = velocities[i];
        const float share = fmaxf(places[i].translation.y - player->now.place.position.y, 0) / 1.5F;
        shoved.linear.x -= SHOVE * share * sinf(player->now.place.heading);
        shoved.linear.z -= SHOVE * share * cosf(player->now.place.heading);
        place_body(self->bodies[i], self->middles[i], places[i], shoved);
    }
    for (uint32_t i = 0; i < LIMB_COUNT; i++) {
        const uint32_t parent = parent_limb(player, i);
        if (parent != LIMB_COUNT)
            link_body(self, self->bodies[i], self->bodies[parent], player->limbs[i].joint, places[i].translation);
    }
}

static void touch(void *user, dGeomID a, dGeomID b)
{
    const physics *self = user;
    dContact contacts[2] = {0};
    const int count = dCollide(a, b, 2, &contacts[0].geom, sizeof *contacts);
    for (int i = 0; i < count; i++) {
        contacts[i].surface =
            (dSurfaceParameters){.mode = dContactApprox1 | dContactSoftCFM, .mu = 0.8, .soft_cfm = 1e-4};
        dJointAttach(dJointCreateContact(self->world, self->contacts, &contacts[i]), dGeomGetBody(a), dGeomGetBody(b));
    }
}

void physics_step(physics *self, float step_s, trp_transform *places)
{
    const int steps = (int)ceilf(step_s / LONGEST_STEP_S);
    for (int i = 0; i < steps; i++) {
        dSpaceCollide2((dGeomID)self->limbs, (dGeomID)self->level, self, touch);
        dWorldQuickStep(self->world, step_s / (float)steps);
        dJointGroupEmpty(self->contacts);
    }
    for (uint32_t i = 0; i < LIMB_COUNT; i++) {
        const dReal *q = dBodyGetQuaternion(self->bodies[i]);
        dVector3 at;
        dBodyGetRelPointPos(self->bodies[i], -self->middles[i].x, -self->middles[i].y, -self->middles[i].z, at);
        places[i] = (trp_transform){{(float)at[0], (float)at[1], (float)at[2]},
                                    {(float)q[1], (float)q[2], (float)q[3], (float)q[0]},
                                    {1, 1, 1}};
    }
}
