// The shading pass, leaving surfaces in place of colours. With DEPTH_ONLY it marks the characters that won a pixel.
#define SURFACES
#include "crowd_shade.comp"
