#include "flat/targets.hpp"

#include "canvas.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::render {
namespace {

bool shows_itself(const View2D& view, std::span<const Paint> paints) {
    return std::ranges::any_of(view.list.batches(), [&](const Batch2D& batch) {
        return std::ranges::any_of(std::span(batch.paints).first(batch.paint_count), [&](PaintId id) {
            return paints[id].fill == Paint::Fill::Target && paints[id].target == view.target;
        });
    });
}

} // namespace

VkExtent2D Targets::extent_of(const View2D& view) {
    const float shrink = largest_side / std::max({largest_side, view.size.x, view.size.y});
    const auto side = [&](float wanted) {
        return static_cast<std::uint32_t>(std::max(1.F, std::round(wanted * shrink)));
    };
    return {side(view.size.x), side(view.size.y)};
}

void Targets::begin_frame(const Picture2D& picture) {
    std::erase_if(targets_, [&](const auto& entry) {
        return !std::ranges::contains(picture.views, entry.first, &View2D::target);
    });
    for (auto& [name, target] : targets_) target.drawn_this_frame = false;
}

const Sheet* Targets::find(std::string_view name) const {
    const auto found = targets_.find(name);
    if (found == targets_.end() || !found->second.shown) return nullptr;
    const Target& target = found->second;
    return target.drawn_this_frame || target.shown->has_content() ? target.shown.get() : nullptr;
}

Sheet& Targets::draw_on(const View2D& view, std::span<const Paint> paints) {
    Target& target = targets_[view.target];
    if (shows_itself(view, paints)) std::swap(target.shown, target.spare);
    if (!target.shown) target.shown = std::make_unique<Sheet>(device_, transfers_, Canvas::color_format);
    target.shown->fit(extent_of(view));
    target.drawn_this_frame = true;
    return *target.shown;
}

} // namespace orrery::render
