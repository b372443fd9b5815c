/* Writes the wardrobe's bodies and parts into the current folder, each as a file of its own. */
#include <stdio.h>

#include "common/example.h"
#include "tailor.h"

static void save(trp_asset *asset, const char *name)
{
    trp_error err;
    char path[64];
    snprintf(path, sizeof path, "%s.troupe", name);
    check(trp_asset_save(asset, path, &err), &err);
    trp_asset_destroy(asset);
}

int main(int argc, char **argv)
{
    static const char *const props[] = {"sword", "axe", "hammer", "helmet", "shield"};
    if (argc != 2)
        give_up("usage", "tailor mannequin.troupe");
    trp_error err;
    trp_asset *mannequin;
    check(trp_asset_load(argv[1], NULL, &mannequin, &err), &err);
    save(make_body(mannequin, (proportions){.legs = 0.55F, .back = 0.9F, .arms = 0.85F, .girth = 1.4F, .head = 1.1F}),
         "dwarf");
    save(make_body(mannequin, (proportions){.legs = 1.1F, .back = 0.95F, .arms = 1, .girth = 0.85F, .head = 1}),
         "ranger");
    save(make_body(mannequin, (proportions){.legs = 1.35F, .back = 1.5F, .arms = 1.4F, .girth = 1.45F, .head = 1}),
         "giant");
    save(make_cape(mannequin), "cape");
    for (size_t i = 0; i < sizeof props / sizeof *props; i++)
        save(make_prop(props[i]), props[i]);
    trp_asset_destroy(mannequin);
    return 0;
}
