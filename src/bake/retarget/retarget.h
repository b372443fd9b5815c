/* Plays one humanoid's clips on another. Each part takes the frame of the actor's, whatever either rig's bone axes and
 * rest pose. Bones keep their lengths, the hips travel in proportion to the legs, and planted feet stay put. */
#ifndef TRP_BAKE_RETARGET_RETARGET_H
#define TRP_BAKE_RETARGET_RETARGET_H

#include "bake/edit/clip_file.h"
#include "bake/retarget/figure.h"

/* Gives the main file's nodes their parts, if retargeting is asked for or the file states some. Only where there are
 * clips to retarget does it set *character, which lives in reader->arena.
 * Errors: TRP_ERR_NOT_FOUND if there are, and it is no humanoid. */
trp_status trp_find_character(trp_reader *reader, const trp_figure **character);

/* Errors: TRP_ERR_NOT_FOUND if the further file is no humanoid. */
trp_status trp_retarget_clips(trp_clip_file *file, const trp_figure *character);

#endif
