#include "assets/gltf/draco_shim.h"

extern "C" {
#include "base/error.h"
}

#include <draco/compression/decode.h>

struct draco_model {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *mesh; // the same object, if it has faces
};

static draco::Status decode(draco::DecoderBuffer *buffer, draco_model *out) {
    auto type = draco::Decoder::GetEncodedGeometryType(buffer);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(buffer);
    if (!decoded.ok()) return decoded.status();
    out->points = std::move(decoded).value();
    if (type.value() == draco::TRIANGULAR_MESH)
        out->mesh = static_cast<const draco::Mesh *>(out->points.get());
    for (int i = 0; i < out->points->num_attributes(); i++)
        out->points->attribute(i)->set_normalized(false);
    return draco::OkStatus();
}

draco_model *draco_decode(const uint8_t *data, size_t size, draco_counts *counts,
                          dio_error *error) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    auto model = std::make_unique<draco_model>();
    draco::Status status = decode(&buffer, model.get());
    if (!status.ok()) {
        error_set(error, DIO_ERROR_FORMAT, "the Draco data is truncated or damaged: %s",
                  status.error_msg());
        return nullptr;
    }
    counts->points = model->points->num_points();
    counts->indices = model->mesh != nullptr ? size_t{3} * model->mesh->num_faces() : 0;
    return model.release();
} catch (const std::exception &) {
    error_set(error, DIO_ERROR_MEMORY, "the Draco data asks for more memory than there is");
    return nullptr;
}

void draco_free(draco_model *model) {
    delete model;
}

void draco_copy_indices(const draco_model *model, uint32_t *out) {
    for (draco::FaceIndex face(0); face < model->mesh->num_faces(); ++face)
        for (draco::PointIndex corner : model->mesh->face(face)) *out++ = corner.value();
}

bool draco_copy_attribute(const draco_model *model, uint32_t id, size_t width, float *out,
                          bool *integers) {
    const draco::PointAttribute *values = model->points->GetAttributeByUniqueId(id);
    if (values == nullptr || static_cast<size_t>(values->num_components()) != width) return false;
    *integers = draco::IsDataTypeIntegral(values->data_type());
    for (draco::PointIndex point(0); point < model->points->num_points(); ++point, out += width) {
        if (!values->is_mapping_identity() && point.value() >= values->indices_map_size())
            return false;
        draco::AttributeValueIndex entry = values->mapped_index(point);
        if (entry.value() >= values->size() || !values->ConvertValue(entry, out)) return false;
    }
    return true;
}
