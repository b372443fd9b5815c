// The merge, for depth alone.
#define NO_COLOR
#include "crowd_merge.frag"
