#version 450 core
#extension GL_GOOGLE_include_directive : require
#define TRP_LAYERS 2u
#define TRP_SLOTS 3u
#define VERTEX_EXTRAS 1
#define WIDE_ATOMICS 1
#define DEPTH_ONLY 0
#define CUTOUT 0
#include "crowd_raster.comp"
