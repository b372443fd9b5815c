#include "import/gltf/draco_library.h"

#include <cstring>
#include <exception>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct trp_draco_mesh : draco::Mesh {
};

static trp_status peek(draco::DecoderBuffer *buffer, trp_draco_counts *counts)
{
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(buffer, &header).ok() || header.encoder_type != draco::TRIANGULAR_MESH)
        return TRP_ERR_CORRUPT;
    if (header.version_major != 2 || header.version_minor != 2)
        return TRP_ERR_UNSUPPORTED;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) && !draco::MetadataDecoder().DecodeGeometryMetadata(buffer, &metadata))
        return TRP_ERR_CORRUPT;
    uint8_t traversal = 0;
    const bool read =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? draco::DecodeVarint(&counts->triangles, buffer) && draco::DecodeVarint(&counts->vertices, buffer)
            : buffer->Decode(&traversal) && draco::DecodeVarint(&counts->vertices, buffer) &&
                  draco::DecodeVarint(&counts->triangles, buffer);
    return read ? TRP_OK : TRP_ERR_CORRUPT;
}

trp_status trp_draco_peek(const uint8_t *bytes, size_t size, trp_draco_counts *counts)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        return peek(&buffer, counts);
    } catch (const std::exception &) {
        return TRP_ERR_MEMORY;
    }
}

trp_status trp_draco_decode(const uint8_t *bytes, size_t size, trp_draco_mesh **mesh, trp_draco_counts *counts)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto decoded = std::make_unique<trp_draco_mesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, decoded.get()).ok())
            return TRP_ERR_CORRUPT;
        *counts = {decoded->num_points(), decoded->num_faces()};
        *mesh = decoded.release();
        return TRP_OK;
    } catch (const std::bad_alloc &) {
        return TRP_ERR_MEMORY;
    } catch (const std::exception &) {
        return TRP_ERR_CORRUPT;
    }
}

void trp_draco_destroy(trp_draco_mesh *mesh)
{
    delete mesh;
}

void trp_draco_copy_indices(const trp_draco_mesh *mesh, uint8_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (uint32_t byte = 0; byte < 12; byte++)
            *indices++ = static_cast<uint8_t>(mesh->face(face)[byte / 4].value() >> byte % 4 * 8);
    }
}

bool trp_draco_find_attribute(const trp_draco_mesh *mesh, uint32_t id, trp_draco_layout *layout)
{
    static const struct {
        draco::DataType type;
        uint32_t component, size;
    } TYPES[] = {{draco::DT_INT8, 5120, 1},   {draco::DT_UINT8, 5121, 1},  {draco::DT_INT16, 5122, 2},
                 {draco::DT_UINT16, 5123, 2}, {draco::DT_UINT32, 5125, 4}, {draco::DT_FLOAT32, 5126, 4}};
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    for (const auto &known : TYPES) {
        if (attribute && attribute->data_type() == known.type) {
            *layout = {static_cast<uint32_t>(attribute->num_components()), known.component, known.size};
            return layout->width >= 1 && layout->width <= 4 &&
                   attribute->byte_stride() == int64_t{layout->width} * known.size;
        }
    }
    return false;
}

bool trp_draco_copy_attribute(const trp_draco_mesh *mesh, uint32_t id, uint8_t *values)
{
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points())
        return false;
    const auto size = static_cast<size_t>(attribute->byte_stride());
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, values += size) {
        if (attribute->mapped_index(point).value() >= attribute->size())
            return false;
        std::memcpy(values, attribute->GetAddressOfMappedIndex(point), size);
    }
    return true;
}
