#include "model_draws.hpp"

#include <glm/matrix.hpp>

namespace orrery::render {

void ModelDraws::build(const FramePacket& packet, const Camera& camera, const Cascades* cascades, GpuAssets& assets) {
    groups_.clear();
    candidates_.clear();
    blended_.clear();
    copies_.clear();
    models_.clear();
    wireframes_.clear();
    for (auto& draws : shadows_) draws.clear();
    reads_ = {};

    for (const ModelBatch& batch : packet.models) {
        if (!batch.model || batch.instances.empty()) continue;
        const GpuModel& model = assets.model(batch.model);
        for (const GpuMesh& mesh : model.meshes) {
            GpuMaterial material = model.materials[mesh.material];
            if (batch.texture) assets.retexture(material, batch.texture);
            if (batch.unlit) material.variant &= ~variant::lit;
            gather(mesh, material, batch, camera.eye);
        }
    }
    const Volume seen = camera.volume();
    const std::uint32_t model_groups = count_of(groups_);
    for (std::uint32_t group = 0; group < model_groups; ++group) cull_models(group, camera, seen);
    sort_blended();

    if (!cascades) reads_ = {};
    for (std::uint32_t cascade = 0; cascade < Cascades::count; ++cascade) {
        for (std::uint32_t group = 0; reads_[cascade] && group < model_groups; ++group) {
            if (groups_[group].mesh->topology != Mesh::Topology::Triangles) continue;
            for (std::size_t i = groups_[group].begin; i < groups_[group].end; ++i) {
                const Candidate& caster = candidates_[i];
                if (caster.copy.color.a >= 0.5F && cascades->casters[cascade].touches(caster.box))
                    add(shadows_[cascade], group, caster.copy, false, false);
            }
        }
    }

    for (const ModelBatch& batch : packet.wireframes) {
        if (!batch.model || batch.instances.empty()) continue;
        for (const GpuMesh& mesh : assets.model(batch.model).meshes) {
            const std::size_t begin = candidates_.size();
            gather(mesh, assets.plain_material(), batch, camera.eye);
            for (const Candidate& shape : std::span(candidates_).subspan(begin))
                if (seen.touches(shape.box)) add(wireframes_, count_of(groups_) - 1, shape.copy, false, true);
        }
    }
}

void ModelDraws::gather(const GpuMesh& mesh, const GpuMaterial& material, const ModelBatch& batch, Vec3 eye) {
    const std::size_t begin = candidates_.size();
    const Vec4 centre(mesh.bounds.min / 2.0F + mesh.bounds.max / 2.0F, 1);
    const Box local{{}, mesh.bounds.max / 2.0F - mesh.bounds.min / 2.0F};
    for (const Instance& instance : batch.instances) {
        if (instance.color.a <= 0) continue;
        Mat4 from_eye = instance.matrix;
        from_eye[3] -= Vec4(eye, 0);
        for (const Mat4& part : mesh.parts) {
            const Mat4 rows = glm::transpose(from_eye * part);
            const Box box{{glm::dot(rows[0], centre), glm::dot(rows[1], centre), glm::dot(rows[2], centre)},
                          {local.reach(rows[0]), local.reach(rows[1]), local.reach(rows[2])}};
            const Vec3 far_corner = glm::abs(box.centre) + box.half;
            if (!std::isfinite(far_corner.x + far_corner.y + far_corner.z)) continue;
            candidates_.push_back({{{rows[0], rows[1], rows[2]},
                                    instance.color,
                                    Vec4(instance.metallic, instance.roughness, instance.uv_scale)},
                                   box,
                                   glm::determinant(glm::dmat3(Mat4(rows))) < 0,
                                   instance.shadow_only});
        }
    }
    groups_.push_back({&mesh, material, begin, candidates_.size()});
}

void ModelDraws::cull_models(std::uint32_t group, const Camera& camera, const Volume& seen) {
    const Group& of = groups_[group];
    // A mirrored triangle winds the other way, so those copies need a call of their own.
    for (const bool mirrored : {false, true}) {
        for (std::size_t i = of.begin; i < of.end; ++i) {
            const Candidate& candidate = candidates_[i];
            if (candidate.mirrored != mirrored || candidate.shadow_only || !seen.touches(candidate.box)) continue;
            if ((of.material.variant & variant::translucent) || candidate.copy.color.a < 1)
                blended_.push_back({glm::length(candidate.box.centre), group, i});
            else
                add(models_, group, candidate.copy, mirrored, false);

            if (!(of.material.variant & variant::lit)) continue;
            const float depth = glm::dot(candidate.box.centre, camera.forward);
            const float reach = candidate.box.reach(camera.forward) + 0.01F * std::abs(depth);
            for (std::uint32_t cascade = 0; cascade < Cascades::count; ++cascade)
                reads_[cascade] |=
                    depth + reach >= Cascades::start(cascade) && depth - reach <= Cascades::ends[cascade];
        }
    }
}

void ModelDraws::sort_blended() {
    std::ranges::sort(blended_, [](const Blended& a, const Blended& b) {
        return a.distance != b.distance ? a.distance > b.distance : a.candidate < b.candidate;
    });
    for (const Blended& next : blended_) {
        const Candidate& candidate = candidates_[next.candidate];
        add(models_, next.group, candidate.copy, candidate.mirrored, true);
    }
}

void ModelDraws::add(std::vector<Draw>& draws, std::uint32_t group, const GpuCopy& copy, bool mirrored, bool blended) {
    if (draws.empty() || draws.back().group != group || draws.back().mirrored != mirrored ||
        draws.back().blended != blended)
        draws.push_back({group, count_of(copies_), 0, mirrored, blended});
    ++draws.back().copies;
    copies_.push_back(copy);
}

} // namespace orrery::render
