#pragma once

#include "kept_batches.hpp"

#include <orrery/assets.hpp>
#include <orrery/components/mesh_3d.hpp>
#include <orrery/ecs/entity.hpp>

#include <map>
#include <tuple>

namespace orrery::view {

/// Keeps one Instance for each entity that is drawn, in the batch for its look. Each change takes constant time, but
/// for one that gives an entity a new look, which is logarithmic in the number of looks.
class MeshBatches {
public:
    /// `batches` must outlive this, and be changed by nothing else.
    explicit MeshBatches(std::vector<ModelBatch>& batches) : batches_(&batches) {}

    /// Adds the entity's instance, or replaces it.
    void put(Entity entity, const Mesh3D& mesh, const Mat4& pose, const Assets& assets);
    /// Null if it has none. Good until the next put or remove.
    Instance* find(Entity entity) {
        if (entity.index() >= places_.size()) return nullptr;
        const Place& place = places_[entity.index()];
        return place.entity == entity ? &(*batches_)[place.batch].instances[place.row] : nullptr;
    }
    void remove(Entity entity);
    /// Lets go of the assets of the batches that are now empty. Until then, a look that comes back is not read again.
    void release_unused();

    std::size_t size() const { return size_; }

private:
    /// The source, the shape, the texture, and whether it is unlit.
    using Look = std::tuple<std::string, Shape3D, std::string, bool>;
    using Looks = std::map<Look, std::uint32_t, std::less<>>;

    struct Group {
        Looks::const_iterator look;
        std::vector<std::uint32_t> slots; // beside its batch's instances
    };
    struct Place {
        Entity entity;
        std::uint32_t batch = 0;
        std::uint32_t row = 0;
    };

    std::uint32_t batch_for(const Mesh3D& mesh, const Assets& assets);

    std::vector<ModelBatch>* batches_;
    std::vector<Group> groups_; // beside the batches
    Looks looks_;
    std::vector<Place> places_; // by slot
    std::vector<std::uint32_t> emptied_;
    std::vector<std::uint32_t> unused_;
    std::size_t size_ = 0;
};

} // namespace orrery::view
