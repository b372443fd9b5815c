/* The whole runtime: link `troupe`, which needs only the C library. */
#ifndef TROUPE_TROUPE_H
#define TROUPE_TROUPE_H

#include <troupe/animator.h>
#include <troupe/asset.h>
#include <troupe/base.h>
#include <troupe/batch.h>
#include <troupe/blend_space.h>
#include <troupe/body.h>
#include <troupe/buffers.h>
#include <troupe/build.h>
#include <troupe/compose.h>
#include <troupe/edit.h>
#include <troupe/events.h>
#include <troupe/flipbook.h>
#include <troupe/joints.h>
#include <troupe/machine.h>
#include <troupe/matrix.h>
#include <troupe/modifiers.h>
#include <troupe/movement.h>
#include <troupe/pose.h>
#include <troupe/snapshot.h>
#include <troupe/sprite.h>

#endif
