#include "frame_cache.hpp"

#include <orrery/app/app.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view/fonts.hpp>

namespace orrery {
namespace {

void release_fonts(Res<Fonts> held) {
    held->release_unused();
}

} // namespace

struct Fonts::State {
    view::FrameCache<std::shared_ptr<const Font>> files;
};

Fonts::Fonts() : state_(std::make_unique<State>()) {}
Fonts::Fonts(Fonts&&) noexcept = default;
Fonts& Fonts::operator=(Fonts&&) noexcept = default;
Fonts::~Fonts() = default;

std::shared_ptr<const Font> Fonts::find(std::string_view font_id, const Assets& assets) {
    if (Font::is_built_in(font_id)) return nullptr;
    return state_->files.get(font_id, [&] { return assets.get<Font>(font_id); });
}

void Fonts::release_unused() {
    state_->files.next_frame();
}

void fonts(App& app) {
    World& world = app.import(assets).world();
    world.resource<Assets>().add_kind<Font>();
    world.emplace_resource<Fonts>();
    world.name_resource<Fonts>("fonts");
    app.system<release_fonts>("FontRelease").phase(OnLoad);
}

} // namespace orrery
