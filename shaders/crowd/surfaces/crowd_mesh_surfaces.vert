// The hardware path's vertices, with where they were in the previous frame.
#define SURFACES
#include "crowd_mesh.vert"
