/* Writes the demo's character: an armoured android with a rifle and six clips. */
#include <stdio.h>

#include "scene.h"

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: make_mannequin OUT.glb\n", stderr);
        return 2;
    }
    glb file = glb_begin();
    scene_add_mannequin(&file);
    trp_error err;
    const trp_status status = glb_save(&file, argv[1], &err);
    glb_release(&file);
    if (status != TRP_OK) {
        fprintf(stderr, "make_mannequin: %s: %s\n", argv[1], err.message);
        return 1;
    }
    return 0;
}
