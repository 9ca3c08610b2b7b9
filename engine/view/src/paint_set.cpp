#include "paint_set.hpp"

#include <algorithm>
#include <utility>

namespace orrery::view {
namespace {

// Addresses choose only the slot, and never a PaintId.
std::size_t hash_of(const Paint& paint) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t word) { hash = (std::rotl(hash, 29) ^ word) * 0x9E37'79B9'7F4A'7C15; };
    const auto mix_address = [&](const void* address) { mix(std::bit_cast<std::uintptr_t>(address)); };
    for (const int choice : {int{std::to_underlying(paint.fill)}, int{std::to_underlying(paint.blend)},
                             int{paint.nearest}, int{paint.unlit}})
        mix(choice);
    mix_address(paint.image.get());
    mix_address(paint.normal_map.get());
    mix_address(paint.graph.get());
    for (const char letter : paint.target) mix(letter);
    for (const auto& image : paint.graph_textures) mix_address(image.get());
    for (const Vec4& parameter : paint.parameters)
        for (const std::uint64_t pair : std::bit_cast<std::array<std::uint64_t, 2>>(parameter)) mix(pair);
    mix(hash >> 32);
    return hash >> 32;
}

} // namespace

void reset(Paint& paint) {
    Paint plain{.target = std::move(paint.target),
                .parameters = std::move(paint.parameters),
                .graph_textures = std::move(paint.graph_textures)};
    plain.target.clear();
    plain.parameters.clear();
    plain.graph_textures.clear();
    paint = std::move(plain);
}

PaintId PaintSet::add(const Paint& paint, std::vector<Paint>& paints) {
    if (!paints.empty() && paint == paints[0]) return 0;
    if (slots_.size() < 2 * paints.size() + 2) {
        slots_.assign(std::bit_ceil(4 * paints.size() + 2), vacant);
        for (PaintId id = 1; id < paints.size(); ++id) slot_for(paints[id], paints) = id;
    }
    PaintId& slot = slot_for(paint, paints);
    if (slot < paints.size()) return slot;
    slot = static_cast<PaintId>(paints.size());
    paints.push_back(slot < spare_.size() ? std::move(spare_[slot]) : Paint{});
    paints.back() = paint;
    return slot;
}

void PaintSet::take_back(std::vector<Paint>& paints) {
    if (paints.size() == 1) return;
    std::ranges::fill(slots_, vacant);
    spare_.resize(std::max(spare_.size(), paints.size()));
    for (std::size_t id = 1; id < paints.size(); ++id) reset(spare_[id] = std::move(paints[id]));
    paints.resize(1);
}

PaintId& PaintSet::slot_for(const Paint& paint, std::span<const Paint> paints) {
    for (std::size_t place = hash_of(paint);; ++place) {
        PaintId& slot = slots_[place & (slots_.size() - 1)];
        if (slot >= paints.size() || paints[slot] == paint) return slot;
    }
}

} // namespace orrery::view
