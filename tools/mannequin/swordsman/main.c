/* Writes the swordsman example's character: the mannequin's body, with a cape and moves of its own. */
#include <stdio.h>

#include "cape.h"
#include "moves.h"
#include "scene.h"

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: make_swordsman OUT.glb\n", stderr);
        return 2;
    }
    glb file = glb_begin();
    json_t *scene = scene_begin_with_body(&file, "swordsman");
    cape_add(&file, scene);
    for (uint32_t i = 0; i < MOVE_COUNT; i++)
        scene_add_clip(&file, move_create(i), true);
    glb_append(&file, file.document, "scenes", scene);
    return glb_finish(&file, "make_swordsman", argv[1]);
}
