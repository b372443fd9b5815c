// How the includes reach the buffers. It is GLSL too.
#define TRP_LAYERS 2u
#define TRP_SLOTS 3u
#define TRP_POSE_SLOTS 24u
#define TRP_CLIPS(cell) table[cell]
#define TRP_SPRITE_TABLE(cell) table[cell]
#define TRP_SURFACES(cell) items[cell]
#define TRP_RECORDS(cell) records[cell]
#define TRP_MASK(mask, joint) masks[(mask) * mask_stride + (joint)]
#define TRP_PALETTE(cell) palettes[cell]
