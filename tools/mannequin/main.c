/* Writes the demo's character: an armoured android with a rifle and nine clips. Or one of the things that it wears. */
#include <stdio.h>
#include <string.h>

#include "scene.h"

int main(int argc, char **argv)
{
    const char *const what = argc == 3 ? argv[2] : "mannequin";
    const part_list *gear = strcmp(what, "crest") == 0    ? &CREST_PARTS
                            : strcmp(what, "banner") == 0 ? &BANNER_PARTS
                                                          : NULL;
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || (!gear && strcmp(what, "mannequin") != 0)) {
        fputs("usage: make_mannequin OUT.glb [mannequin|crest|banner]\n", stderr);
        return 2;
    }
    glb file = glb_begin();
    if (gear)
        scene_add_gear(&file, gear);
    else
        scene_add_mannequin(&file);
    return glb_finish(&file, "make_mannequin", argv[1]);
}
