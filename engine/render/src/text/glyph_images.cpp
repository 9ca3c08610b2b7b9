#include "text/glyph_images.hpp"

namespace orrery::render {

void GlyphImages::update(std::span<const GlyphPage> pages) {
    uploaded_.resize(pages.size());
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const GlyphPage& page = pages[i];
        if (uploaded_[i].version == page.version) continue;
        GpuImage image = transfers_.upload({page.side, page.side}, VK_FORMAT_R8_UNORM, 1, page.coverage);
        transfers_.retire(std::exchange(uploaded_[i].image, std::move(image)));
        uploaded_[i].version = page.version;
    }
}

} // namespace orrery::render
