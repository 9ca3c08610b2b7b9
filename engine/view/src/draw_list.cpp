#include <orrery/view/draw_list.hpp>

#include <algorithm>

namespace orrery {
namespace {

bool can_share_a_call(const Paint& a, const Paint& b) {
    return a.blend == b.blend && a.unlit == b.unlit && a.normal_map == b.normal_map && a.graph == b.graph &&
           a.parameters == b.parameters;
}

bool join(Batch2D& batch, PaintId paint, std::span<const Paint> paints) {
    if (std::ranges::contains(std::span(batch.paints).first(batch.paint_count), paint)) return true;
    if (batch.paint_count == Batch2D::max_paints || !can_share_a_call(paints[batch.paints[0]], paints[paint]))
        return false;
    batch.paints[batch.paint_count++] = paint;
    return true;
}

} // namespace

std::span<Quad> DrawList::add(const Depth& depth, std::size_t count) {
    items_.push_back(
        {depth, Batch2D::Kind::Quads, static_cast<std::uint32_t>(quads_.size()), static_cast<std::uint32_t>(count)});
    quads_.resize(quads_.size() + count);
    return std::span(quads_).last(count);
}

void DrawList::add(const Depth& depth, PacketText text) {
    items_.push_back({depth, Batch2D::Kind::Texts, static_cast<std::uint32_t>(texts_.size()), 1});
    texts_.push_back(std::move(text));
}

void DrawList::clear() {
    items_.clear();
    quads_.clear();
    texts_.clear();
    order_.clear();
    batches_.clear();
}

void DrawList::finish(std::span<const Paint> paints) {
    std::ranges::stable_sort(items_, {}, [](const Item& item) {
        return std::tuple(item.depth.z, item.depth.y.has_value(), -item.depth.y.value_or(0), item.depth.entity.index());
    });
    order_.clear();
    batches_.clear();
    for (const Item& item : items_)
        for (std::uint32_t i = item.first; i < item.first + item.count; ++i) {
            const PaintId paint = item.kind == Batch2D::Kind::Quads ? quads_[i].paint : texts_[i].paint;
            if (batches_.empty() || batches_.back().kind != item.kind || !join(batches_.back(), paint, paints))
                batches_.push_back({item.kind, static_cast<std::uint32_t>(order_.size()), 0, 1, {paint}});
            ++batches_.back().count;
            order_.push_back(i);
        }
}

} // namespace orrery
