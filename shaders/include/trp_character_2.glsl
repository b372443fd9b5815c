// trp_character, for a clip table of TRP_BUFFER_LAYOUT_2. Use one or the other.
#define TRP_PACKED_KEYS 1
#include "trp_character.glsl"
