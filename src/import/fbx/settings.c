/* Units, axes and the measures of time. */
#include "import/fbx/scene.h"

#include "import/bytes.h"
#include "import/text/number.h"

#define CLASSIC_TICKS_PER_SECOND 46186158000.0
#define TIMECODE_TICKS_PER_SECOND 141120000.0

enum {
    FIRST_HEADER_WITH_TIMECODES = 1004,
    CLASSIC_TIMECODE = 127,
    DEFAULT_FRAME_RATE_HZ = 30,
    HIGHEST_FRAME_RATE_HZ = 1000
};

static double read_ticks_per_second(const fbx_record *root)
{
    const fbx_record *header = trp_fbx_child(root, "FBXHeaderExtension");
    const fbx_record *timecode = trp_fbx_child(trp_fbx_child(header, "OtherFlags"), "TCDefinition");
    const bool classic =
        trp_fbx_integer(trp_fbx_child(header, "FBXHeaderVersion"), 0, 0) < FIRST_HEADER_WITH_TIMECODES ||
        trp_fbx_integer(timecode, 0, CLASSIC_TIMECODE) == CLASSIC_TIMECODE;
    return classic ? CLASSIC_TICKS_PER_SECOND : TIMECODE_TICKS_PER_SECOND;
}

/* Legacy files keep theirs as a string, in a section of its own. */
static double read_legacy_frame_rate(const fbx_record *root)
{
    const fbx_record *record = trp_fbx_child(trp_fbx_child(trp_fbx_child(root, "Version5"), "Settings"), "FrameRate");
    const trp_bytes text = trp_fbx_text(record, 0);
    double rate = trp_fbx_real(record, 0, 0);
    trp_parse_number((const char *)text.data, (const char *)text.data + text.size, true, &rate);
    return rate;
}

static double read_frame_rate(const fbx_record *root, const fbx_object *settings)
{
    /* By TimeMode. Mode 14 is custom. */
    static const double RATES[] = {0,  120, 100,  60,         50, 48, 30, 30,         30 / 1.001, 30 / 1.001,
                                   25, 24,  1000, 24 / 1.001, 0,  96, 72, 60 / 1.001, 120 / 1.001};
    const int64_t mode = trp_fbx_integer_property(settings, "TimeMode", 0);
    double rate = mode >= 0 && mode < (int64_t)TRP_COUNT_OF(RATES) ? RATES[mode] : 0;
    if (rate == 0)
        rate = trp_fbx_real_property(settings, "CustomFrameRate", 0);
    if (!(rate > 0))
        rate = read_legacy_frame_rate(root);
    return rate >= 1 && rate <= HIGHEST_FRAME_RATE_HZ ? rate : DEFAULT_FRAME_RATE_HZ;
}

static trp_status read_axes(trp_reader *reader, const fbx_object *settings)
{
    static const char *const NAMES[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    trp_axis axes[3];
    uint32_t seen = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const int64_t axis = trp_fbx_integer_property(settings, NAMES[i][0], i);
        if (axis < 0 || axis > 2 || (seen & 1U << axis))
            return trp_warn(reader, "the file's axis settings make no sense, so Y is taken as up");
        seen |= 1U << axis;
        axes[i] = (trp_axis)(trp_fbx_integer_property(settings, NAMES[i][1], 1) < 0 ? -(axis + 1) : axis + 1);
    }
    memcpy(reader->source->axes, axes, sizeof axes);
    return TRP_OK;
}

/* Legacy files keep among their objects what later ones keep in `home`. */
static fbx_object find_loose_object(const fbx_record *root, const fbx_record *home, const char *name)
{
    const fbx_record *record = trp_fbx_child(home, name);
    return trp_fbx_loose_object(record ? record : trp_fbx_child(trp_fbx_child(root, "Objects"), name));
}

trp_status trp_fbx_read_settings(fbx_scene *scene)
{
    const fbx_record *root = &scene->document.tree.root;
    const fbx_object settings = find_loose_object(root, root, "GlobalSettings");
    const fbx_object info = find_loose_object(root, trp_fbx_child(root, "FBXHeaderExtension"), "SceneInfo");
    scene->from_maya = fbx_is(trp_fbx_text_property(&info, "LastSaved|ApplicationName"), "Maya");
    scene->from_blender = trp_starts_with(
        trp_fbx_text(trp_fbx_child(trp_fbx_child(root, "FBXHeaderExtension"), "Creator"), 0), "Blender");
    scene->ticks_per_second = read_ticks_per_second(root);
    scene->frame_rate_hz = read_frame_rate(root, &settings);

    double unit_cm = trp_fbx_real_property(&settings, "UnitScaleFactor", 1);
    if (!(unit_cm > 0 && isfinite(unit_cm))) {
        TRP_TRY(trp_warn(scene->reader, "the file's unit makes no sense, so centimetres are assumed"));
        unit_cm = 1;
    }
    scene->reader->source->unit_m = unit_cm / 100;
    return read_axes(scene->reader, &settings);
}
