/* The import options that add to, cut and change a file's clips. */
#ifndef TOOL_CLIP_OPTIONS_H
#define TOOL_CLIP_OPTIONS_H

#include <troupe/import.h>

#include "arguments.h"

enum {
    MOST_CLIP_FILES = 4096,
    MOST_CLIP_EDITS = 1024 /* of each kind */
};

/* What a trp_import_desc points to. The desc itself keeps the counts. */
typedef struct clip_lists {
    const char *files[MOST_CLIP_FILES];
    const char *part_files[MOST_CLIP_EDITS];
    trp_clip_cut cuts[MOST_CLIP_EDITS];
    trp_clip_marker markers[MOST_CLIP_EDITS];
    trp_joint_pair attachments[MOST_CLIP_EDITS];
    trp_joint_pair joint_map[MOST_CLIP_EDITS];
    trp_clip_motion motions[MOST_CLIP_EDITS];
    trp_clip_edit clip_edits[MOST_CLIP_EDITS];
    trp_window windows[MOST_CLIP_EDITS]; /* one for each of those */
    trp_spring springs[MOST_CLIP_EDITS];
    trp_edit_desc edit;                        /* keeps the counts of these three */
    const char *option_files[MOST_CLIP_EDITS]; /* that options such as --joint-map have read */
    uint32_t option_file_count;
    char text[64 * 1024]; /* the names in those */
    size_t text_used;
} clip_lists;

#define CLIP_OPTIONS_HELP                                                                                          \
    "Clip options (times are seconds, and each option with a value may repeat):\n"                                 \
    "  --clips FILE          add the clips of a further file, bound by joint name\n"                               \
    "  --retarget            further files are other humanoids: match body parts, not names\n"                     \
    "  --joint-map FILE      lines of `name = name`, for joints that are not recognised or are named apart\n"      \
    "  --no-planting         retargeted legs keep the actor's angles, and their feet may slide\n"                  \
    "  --trim                start each clip at its first key, as for Blender's that begin on frame 1\n"           \
    "  --cut NAME=[TAKE@]A:B cut a clip from a take, such as walk=1.5:2.5, or in frames walk=45f:75f\n"            \
    "  --part FILE           add a further file's meshes, such as armour: skinned ones bind by joint name\n"       \
    "  --attach PROP=JOINT   hang a prop's joint from another, such as rifle=hand_r; clips look the same.\n"       \
    "                        If PROP is a node of a --part, its origin is put on the joint\n"                      \
    "  --root-motion         take travel and turning out of the clips, for the game to apply\n"                    \
    "  --root-joint JOINT    the same, following this joint (default: the root or the hips, whichever moves)\n"    \
    "  --keep-yaw            with root motion, leave turning in the clips\n"                                       \
    "  --clip-motion CLIP=none|travel|all  the root motion of one clip, whatever is said of the others\n"          \
    "  --mirror NEW=CLIP     add a clip with left and right changed over\n"                                        \
    "  --window CLIP@A:B=NAME[=VALUE]  add an event with a length, such as slash@0.2:0.35=hit=10\n"                \
    "  --spring JOINT=S,D    let a joint and those below it swing, by a stiffness and a drag, such as tail=20,8\n" \
    "  --event CLIP@T=NAME   add an event, such as reload@0.4=magazine_out\n"                                      \
    "  --footfalls CLIP@T,T  when each foot lands, to keep gaits in step, such as walk@0,0.5\n"                    \
    "  --drop-unused         leave out nodes that no bone or mesh needs, such as a control rig\n"

bool take_clip_option(arguments *args, trp_import_desc *desc, clip_lists *lists);

void add_clip_file(arguments *args, const char *path, trp_import_desc *desc, clip_lists *lists);

#endif
