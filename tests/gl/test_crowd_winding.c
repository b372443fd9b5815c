/* A negative scale in a clip mirrors a mesh, and its front stays its front. */
#include "gl/support/card.h"
#include "import/samples.h"

/* A triangle that faces +Z. Clip 0 mirrors it left to right, and clip 1 front to back. */
static trp_asset *import_triangle(int rest_sign)
{
    const float x = (float)rest_sign, data[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0, /* time */ 0, -x, 1, 1, x, 1, -1};
    sample members = {0}, file;
    sample_printf(&members,
                  "'nodes':[{'scale':[%d,1,1],'children':[1]},{'mesh':0}],"
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                  "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
                  "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':1,'type':'SCALAR'},"
                  "{'bufferView':0,'byteOffset':40,'componentType':5126,'count':1,'type':'VEC3'},"
                  "{'bufferView':0,'byteOffset':52,'componentType':5126,'count':1,'type':'VEC3'}],'animations':[",
                  rest_sign);
    for (int clip = 0; clip < 2; clip++)
        sample_printf(
            &members,
            "{'samplers':[{'input':1,'output':%d}],'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}%c",
            2 + clip, clip ? ']' : ',');
    write_gltf(&file, members.bytes, data, sizeof data);
    return import_sample(&file, NULL);
}

static void winding_follows_the_determinant(void **state)
{
    static picture image;
    const trp_camera camera = card_camera();
    const trp_light sun = {TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {0, 0, -1}};
    const trp_lighting_desc lighting = {sizeof lighting, .light_count = 1, .lights = &sun};
    for (int rest_sign = -1; rest_sign <= 1; rest_sign += 2) {
        trp_asset *asset = import_triangle(rest_sign);
        const stage self = open_stage(asset, (stage_desc){.animator.character_count = 1});
        for (uint32_t step = 0; step < 3; step++) {
            if (step > 0)
                assert_ok(trp_animator_play(self.animator, 0, TRP_DESC(trp_play_desc, .clip = step - 1), ERR));
            assert_ok(trp_animator_advance(self.animator, TRP_TICKS_PER_SECOND, ERR));
            for (trp_raster raster = TRP_RASTER_HARDWARE; raster <= TRP_RASTER_COMPUTE; raster++) {
                take_picture(*state, &self,
                             TRP_DESC(trp_draw_desc, .camera = &camera, .lighting = &lighting, .raster = raster),
                             &image);
                assert_int_equal(middle_pixel(&image)[0], step < 2 ? 255 : 0);
                assert_int_equal(covered_pixels(&image) > 0, step < 2);
            }
        }
        close_stage(&self);
        trp_asset_destroy(asset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(winding_follows_the_determinant)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
