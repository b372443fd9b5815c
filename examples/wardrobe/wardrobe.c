/* Three bodies of different proportions run by one library of clips, and dress from one rack of parts. Each character
 * wears its own choice, and changes its weapon as it runs. The bodies and the parts lie beside the library.
 *
 *   wardrobe wardrobe.dir/clips.troupe run */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <troupe/compose.h>
#include <troupe/crowd.h>
#include <troupe/movement.h>

#include "common/gl_window.h"

enum {
    BODIES = 3,
    SQUAD = 12,
    WEAPONS = 3, /* the first of the rack */
    RACK = 6
};

static const char *const BODY_NAMES[BODIES] = {"dwarf", "ranger", "giant"};

/* Each part has one mesh, of its own name. The cape is skinned, so it needs no joint. */
static const trp_joint_pair RACK_ITEMS[RACK] = {{"sword", "rifle"}, {"axe", "rifle"},         {"hammer", "rifle"},
                                                {"helmet", "head"}, {"shield", "lowerarm_l"}, {"cape", NULL}};

typedef struct squad {
    trp_asset *body, *dressed;
    trp_animator *animator;
    trp_crowd *crowd;
} squad;

static trp_asset *load_beside(const char *library_path, const char *name)
{
    const char *slash = strrchr(library_path, '/');
    char path[4096];
    snprintf(path, sizeof path, "%.*s%s.troupe", slash ? (int)(slash - library_path) + 1 : 0, library_path, name);
    trp_error err;
    trp_asset *asset;
    check(trp_asset_load(path, NULL, &asset, &err), &err);
    return asset;
}

static void wear(const squad *self, uint32_t character, uint32_t item, bool worn)
{
    trp_error err;
    const uint32_t mesh = found(trp_asset_find_mesh(self->dressed, RACK_ITEMS[item].first), RACK_ITEMS[item].first);
    check(trp_crowd_show_mesh(self->crowd, character, mesh, worn, &err), &err);
}

static void arm(const squad *self, uint32_t round)
{
    for (uint32_t i = 0; i < SQUAD * WEAPONS; i++)
        wear(self, i / WEAPONS, i % WEAPONS, (i / WEAPONS + round) % WEAPONS == i % WEAPONS);
}

static squad muster(trp_gl *gl, uint32_t kind, example_options options, const trp_asset *library, const trp_part *rack)
{
    trp_error err;
    squad self = {.body = load_beside(options.path, BODY_NAMES[kind])};
    check(trp_asset_compose(
              self.body,
              TRP_DESC(trp_compose_desc, .libraries = &library, .library_count = 1, .parts = rack, .part_count = RACK),
              &self.dressed, &err),
          &err);
    check(
        trp_animator_create(self.dressed, TRP_DESC(trp_animator_desc, .character_count = SQUAD), &self.animator, &err),
        &err);
    check(trp_crowd_create(gl, self.animator, NULL, &self.crowd, &err), &err);

    const uint32_t clip = found(trp_asset_find_clip(self.dressed, options.clip), options.clip);
    for (uint32_t i = 0; i < SQUAD; i++) {
        const uint32_t row = i / 2;
        const trp_placement place = {
            {2.7F * (float)kind + 1.2F * (float)(i % 2) - 3.3F, 0, -2.2F * (float)row}, 0.5F, 1};
        const trp_play_desc play = {sizeof play, clip, .flags = TRP_PLAY_CUT, .start_s = fmodf(0.23F * (float)i, 0.6F)};
        check(trp_animator_place(self.animator, (trp_characters){.first = i, .count = 1}, &place, &err), &err);
        check(trp_animator_play(self.animator, i, &play, &err), &err);
        for (uint32_t item = WEAPONS; item < RACK; item++)
            wear(&self, i, item, (i + kind + item) % 3 != 0);
    }
    return self;
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    gl_window window = open_window("One library, three bodies and a rack", 4, 3, options);
    glClearColor(0.55F, 0.6F, 0.65F, 1);
    trp_error err;
    trp_gl *gl;
    trp_asset *library, *items[RACK];
    trp_part rack[RACK];
    squad squads[BODIES];
    check(trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = glfwGetProcAddress), &gl, &err), &err);
    check(trp_asset_load(options.path, NULL, &library, &err), &err);
    for (uint32_t i = 0; i < RACK; i++) {
        items[i] = load_beside(options.path, RACK_ITEMS[i].first);
        rack[i] = (trp_part){items[i], RACK_ITEMS[i].second};
    }
    for (uint32_t kind = 0; kind < BODIES; kind++)
        squads[kind] = muster(gl, kind, options, library, rack);

    const trp_ticks swap_ticks = options.screenshot ? SCREENSHOT_TIME : TRP_TICKS_PER_SECOND;
    for (uint32_t round = 0; next_frame(&window);) {
        const bool is_time_to_swap = window.now >= round * swap_ticks;
        const trp_camera camera =
            trp_camera_perspective((trp_vec3){0, 2.6F, 7.5F}, (trp_vec3){0, 1.1F, 0}, 0.8F, window.aspect, 0.5F, 0);
        for (const squad *each = squads; each != squads + BODIES; each++) {
            if (is_time_to_swap)
                arm(each, round);
            check(trp_animator_advance(each->animator, window.step, &err), &err);
            check(trp_crowd_draw(each->crowd, TRP_DESC(trp_draw_desc, .camera = &camera), &err), &err);
        }
        round += is_time_to_swap;
    }

    /* What was composed goes before what it borrows from. */
    for (const squad *each = squads; each != squads + BODIES; each++) {
        trp_crowd_destroy(each->crowd);
        trp_animator_destroy(each->animator);
        trp_asset_destroy(each->dressed);
        trp_asset_destroy(each->body);
    }
    for (uint32_t i = 0; i < RACK; i++)
        trp_asset_destroy(items[i]);
    trp_asset_destroy(library);
    trp_gl_destroy(gl);
    close_window(&window);
    return 0;
}
