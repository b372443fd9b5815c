// The hardware path's vertices, for depth alone.
#define NO_VARYINGS
#include "crowd_mesh.vert"
