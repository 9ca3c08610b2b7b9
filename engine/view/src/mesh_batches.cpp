#include "mesh_batches.hpp"

namespace orrery::view {
namespace {

bool is_shape(const Mesh3D& mesh) {
    return mesh.source.empty() && mesh.shape < Shape3D::Mesh;
}

auto look_of(const Mesh3D& mesh) {
    return std::tuple<std::string_view, Shape3D, std::string_view, bool>(
        mesh.source, is_shape(mesh) ? mesh.shape : Shape3D::Mesh, mesh.texture_id, mesh.unlit);
}

std::shared_ptr<const Model> model_of(const Mesh3D& mesh, const Assets& assets) {
    if (is_shape(mesh)) return assets.shape(mesh.shape);
    std::shared_ptr<const Model> model = mesh.source.empty() ? nullptr : assets.model(mesh.source);
    return model ? model : assets.placeholder_model();
}

std::shared_ptr<const Image> texture_of(const Mesh3D& mesh, const Assets& assets) {
    if (mesh.texture_id.empty()) return nullptr;
    std::shared_ptr<const Image> image = assets.image(mesh.texture_id);
    return image ? image : assets.placeholder_image();
}

} // namespace

void MeshBatches::put(Entity entity, const Mesh3D& mesh, const Mat4& pose, const Assets& assets) {
    if (entity.index() >= places_.size()) places_.resize(entity.index() + std::size_t{1});
    Place& place = places_[entity.index()];
    if (place.entity != entity || groups_[place.batch].look->first != look_of(mesh)) {
        const std::uint32_t batch = batch_for(mesh, assets);
        if (place.entity) remove(place.entity);
        place = {entity, batch, static_cast<std::uint32_t>(groups_[batch].slots.size())};
        groups_[batch].slots.push_back(entity.index());
        (*batches_)[batch].instances.emplace_back();
        ++size_;
    }
    const bool shape = is_shape(mesh);
    (*batches_)[place.batch].instances[place.row] = {pose, mesh.color, shape ? mesh.metallic : 1,
                                                     shape ? mesh.roughness : 1, mesh.texture_repeat};
}

void MeshBatches::remove(Entity entity) {
    Instance* const instance = find(entity);
    if (!instance) return;
    const Place place = std::exchange(places_[entity.index()], {});
    std::vector<Instance>& instances = (*batches_)[place.batch].instances;
    std::vector<std::uint32_t>& slots = groups_[place.batch].slots;
    *instance = instances.back();
    slots[place.row] = slots.back();
    places_[slots.back()].row = place.row;
    instances.pop_back();
    slots.pop_back();
    --size_;
    if (slots.empty()) emptied_.push_back(place.batch);
}

void MeshBatches::release_unused() {
    for (const std::uint32_t index : emptied_) {
        ModelBatch& batch = (*batches_)[index];
        if (!batch.instances.empty() || !batch.model) continue;
        looks_.erase(groups_[index].look);
        batch = {};
        groups_[index] = {};
        unused_.push_back(index);
    }
    emptied_.clear();
}

std::uint32_t MeshBatches::batch_for(const Mesh3D& mesh, const Assets& assets) {
    if (const auto known = looks_.find(look_of(mesh)); known != looks_.end()) return known->second;

    ModelBatch batch{model_of(mesh, assets), texture_of(mesh, assets), mesh.unlit, {}};
    if (unused_.empty()) {
        unused_.push_back(static_cast<std::uint32_t>(groups_.size()));
        groups_.emplace_back();
        batches_->emplace_back();
    }
    const std::uint32_t index = unused_.back();
    unused_.pop_back();
    (*batches_)[index] = std::move(batch);
    groups_[index].look = looks_.emplace(Look(look_of(mesh)), index).first;
    return index;
}

} // namespace orrery::view
