#include "import/gltf/primitive.h"

#include <string.h>

trp_status trp_gltf_check_count(const trp_gltf_primitive *p, const char *name, uint32_t count)
{
    if (count < p->stored_count)
        return TRP_GLTF_CORRUPT(p->gltf, "%s has a count of %u, but POSITION has %u", name, count, p->stored_count);
    return TRP_OK;
}

trp_status trp_gltf_open_attribute(const trp_gltf_primitive *p, const char *name, uint32_t width,
                                   trp_gltf_accessor *accessor)
{
    uint32_t i = 0;
    while (i < p->decoded.count && strcmp(p->decoded.items[i].name, name) != 0)
        i++;
    if (i == p->decoded.count) {
        TRP_TRY(trp_gltf_accessor_if_any(p->gltf, p->attributes, name, width, accessor));
    } else {
        *accessor = p->decoded.items[i].accessor;
        if (width > 0 && accessor->width != width)
            return TRP_GLTF_CORRUPT(p->gltf, "its Draco data has %u components for %s", accessor->width, name);
    }
    return accessor->data ? trp_gltf_check_count(p, name, accessor->count) : TRP_OK;
}
