#include "frame_cache.hpp"
#include "paint_set.hpp"

#include <orrery/app/log.hpp>
#include <orrery/assets/atlas.hpp>
#include <orrery/assets/material_graph.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/view/palette.hpp>

#include <ranges>
#include <set>

namespace orrery {
namespace {

using reflect::quote;

constexpr PaintId no_paint = UINT32_MAX;
/// Code can make up a new wrong name in every frame.
constexpr std::size_t max_warnings_a_file = 100;

/// What a texture_id stands for in this frame.
struct FoundTexture {
    Paint::Fill fill = Paint::Fill::Solid;
    Vec2 size{32, 32};
    /// Without a material: lit, and unlit.
    std::array<PaintId, 2> plain{no_paint, no_paint};
    std::shared_ptr<const Image> image{};
    std::shared_ptr<const Atlas> atlas{};
    bool is_placeholder = false;
    /// For an image: the atlas of the same name, once a region has been asked for.
    FoundTexture* beside = nullptr;
};

FoundTexture texture_of(std::shared_ptr<const Image> image, const Assets& assets) {
    FoundTexture texture{.fill = Paint::Fill::Image, .is_placeholder = !image};
    texture.image = image ? std::move(image) : assets.placeholder_image();
    texture.size = Vec2(texture.image->width, texture.image->height);
    return texture;
}

FoundTexture texture_named(std::string_view name, const Assets& assets) {
    if (name.empty() || name == white_texture) return {};
    if (name == circle_texture) return {.fill = Paint::Fill::Disc};
    if (!is_atlas(name)) return texture_of(assets.image(name), assets);
    std::shared_ptr<const Atlas> atlas = assets.get<Atlas>(name);
    FoundTexture texture = texture_of(atlas ? atlas->image : nullptr, assets);
    texture.atlas = std::move(atlas);
    return texture;
}

std::string advice(const Atlas& atlas, std::string_view region) {
    const auto names = std::views::keys(atlas.regions) | std::ranges::to<std::vector<std::string_view>>();
    const bool is_number = region.find_first_not_of("0123456789") == std::string_view::npos;
    if (!atlas.grid || !(is_number || names.empty())) return reflect::suggestion(region, names);
    return std::format("; its cells are 0 to {}", atlas.grid->columns * atlas.grid->rows - 1);
}

} // namespace

struct Palette::State {
    view::FrameCache<FoundTexture> textures;
    view::FrameCache<std::shared_ptr<const Image>> images;
    view::FrameCache<std::shared_ptr<const MaterialGraph>> graphs;
    view::PaintSet paints;
    Paint draft;
    std::string atlas_name;
    TextureFilter default_filter = TextureFilter::Nearest;
    /// By file, the names that a warning was about.
    std::map<std::string, std::set<std::string, std::less<>>, std::less<>> warned;

    bool is_news(std::string_view file, std::string_view name) {
        auto names = warned.find(file);
        if (names == warned.end()) names = warned.try_emplace(std::string(file)).first;
        if (names->second.contains(name) || names->second.size() == max_warnings_a_file) return false;
        names->second.emplace(name);
        return true;
    }

    const std::shared_ptr<const Image>& image(std::string_view path, const Assets& assets) {
        return images.get(path, [&] { return assets.image(path); });
    }

    /// False if the material names a graph that cannot be had.
    bool add_graph(const Material2D& material, const Assets& assets) {
        if (!material.has_graph()) return true;
        const std::string& id = material.material_id;
        draft.graph = graphs.get(id, [&] { return assets.get<MaterialGraph>(id); });
        if (!draft.graph) return false;
        const MaterialGraph& graph = *draft.graph;
        for (std::size_t i = 0; i < graph.parameters.size(); ++i)
            draft.parameters.push_back(graph.parameter_value(i, material));
        for (std::size_t i = 0; i < graph.textures.size(); ++i) {
            const std::shared_ptr<const Image>& found = image(graph.texture_path(i, material), assets);
            draft.graph_textures.push_back(found ? found : assets.placeholder_image());
        }
        for (const auto& [name, uniform] : material.uniforms) {
            if (const auto told = warned.find(id); told != warned.end() && told->second.contains(name)) continue;
            if (const std::string misfit = graph.misfit(name, uniform); !misfit.empty() && is_news(id, name))
                log::warning("material {}: {}", quote(id), misfit);
        }
        return true;
    }

    PaintId paint_of(const FoundTexture& texture, const Look& look, const Assets& assets, Picture2D& picture) {
        view::reset(draft);
        draft.fill = texture.fill;
        draft.image = texture.image;
        if (texture.fill == Paint::Fill::Target) draft.target = look.texture_id;
        draft.unlit = look.unlit;
        TextureFilter filter = default_filter;
        if (const Material2D* const material = look.material) {
            if (material->blend_mode <= BlendMode::PremultipliedAlpha) draft.blend = material->blend_mode;
            if (material->filter != TextureFilter::Default) filter = material->filter;
            if (material->material_id == "unlit") draft.unlit = true;
            if (!material->normal_map_id.empty()) draft.normal_map = image(material->normal_map_id, assets);
            if (!add_graph(*material, assets)) {
                draft.fill = Paint::Fill::Image;
                draft.image = assets.placeholder_image();
                draft.target.clear();
            }
        }
        draft.nearest = filter != TextureFilter::Linear;
        return paints.add(draft, picture.paints);
    }

    /// What has the regions of a texture: for an image, the atlas of the same name.
    FoundTexture& with_regions(FoundTexture& texture, std::string_view name, const Assets& assets) {
        if (texture.fill != Paint::Fill::Image || texture.atlas || texture.is_placeholder) return texture;
        if (!texture.beside) {
            const std::size_t dot = name.find_last_of("./\\");
            atlas_name = dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
            atlas_name += ".atlas";
            texture.beside = &textures.get(atlas_name, [&] { return texture_named(atlas_name, assets); });
        }
        return *texture.beside;
    }

    /// Narrows the swatch to the look's region. False if the atlas lacks it.
    bool narrow(Swatch& swatch, const FoundTexture& texture, const Look& look) {
        const Atlas* const atlas = texture.atlas.get();
        const std::optional<Atlas::Region> region = atlas ? atlas->find(look.region) : std::nullopt;
        if (region) swatch.size = Vec2(region->width, region->height);
        if (texture.is_placeholder) {
            if (!region && atlas && atlas->grid) swatch.size = Vec2(atlas->grid->width, atlas->grid->height);
        } else if (region) {
            const Vec2 corner(region->x, region->y);
            swatch.uv = Vec4(corner / texture.size, (corner + swatch.size) / texture.size);
        } else if (atlas) {
            if (is_news(look.texture_id, look.region))
                log::warning("the texture {} has no region {}{}", quote(look.texture_id), quote(look.region),
                             advice(*atlas, look.region));
            return false;
        } else if (is_news(look.texture_id, {})) {
            log::warning("the texture {} is no file, so it has no region {}; all of it is drawn",
                         quote(look.texture_id), quote(look.region));
        }
        return true;
    }

    // Kept out of `find`, whose short way most sprites take.
    [[gnu::noinline]] Swatch swatch_of(FoundTexture& named, const Look& look, const Assets& assets,
                                       Picture2D& picture) {
        FoundTexture& texture = look.region.empty() ? named : with_regions(named, look.texture_id, assets);
        Swatch swatch{.size = texture.size};
        if (!look.region.empty() && !narrow(swatch, texture, look)) {
            const FoundTexture checks = texture_of(nullptr, assets);
            return {paint_of(checks, look, assets, picture), checks.size};
        }
        PaintId& plain = texture.plain[look.unlit ? 1 : 0];
        if (!look.material && plain == no_paint) plain = paint_of(texture, look, assets, picture);
        swatch.paint = look.material ? paint_of(texture, look, assets, picture) : plain;
        return swatch;
    }
};

Palette::Palette() : state_(std::make_unique<State>()) {}
Palette::Palette(Palette&&) noexcept = default;
Palette& Palette::operator=(Palette&&) noexcept = default;
Palette::~Palette() = default;

Palette::Swatch Palette::find(const Look& look, const Assets& assets, Picture2D& picture) {
    State& state = *state_;
    FoundTexture& named = state.textures.get(look.texture_id, [&] { return texture_named(look.texture_id, assets); });
    if (const PaintId plain = named.plain[look.unlit ? 1 : 0];
        plain != no_paint && !look.material && look.region.empty())
        return {plain, named.size};
    return state.swatch_of(named, look, assets, picture);
}

void Palette::add_target(std::string_view name, Vec2 size) {
    if (name.empty() || name == white_texture || name == circle_texture) return;
    state_->textures.get(name, [] { return FoundTexture{}; }) = {.fill = Paint::Fill::Target, .size = size};
}

void Palette::begin_frame(Picture2D& picture, TextureFilter default_filter) {
    state_->default_filter = default_filter;
    state_->paints.take_back(picture.paints);
    view::reset(state_->draft);
    state_->textures.next_frame();
    state_->images.next_frame();
    state_->graphs.next_frame();
}

} // namespace orrery
