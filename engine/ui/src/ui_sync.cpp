#include "ui_painter.hpp"

#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

namespace orrery {
namespace {

using DrawnParts = SubWorld<const UiElement, const UiPanel, const UiButton, const UiImage, const UiProgressBar,
                            const UiText, const Material2D>;

void draw(const UiBox& box, DrawnParts parts, const UiPainter& painter) {
    const Entity entity = box.entity;
    const auto* const element = parts.try_get<const UiElement>(entity);
    if (!element) return;
    const auto* const button = parts.try_get<const UiButton>(entity);
    if (const auto* panel = parts.try_get<const UiPanel>(entity)) painter.draw(box, *panel);
    if (button) painter.draw(box, *button);
    if (const auto* image = parts.try_get<const UiImage>(entity))
        painter.draw(box, *image, element->anchor, parts.try_get<const Material2D>(entity));
    if (const auto* bar = parts.try_get<const UiProgressBar>(entity)) painter.draw(box, *bar);
    if (const auto* text = parts.try_get<const UiText>(entity)) painter.draw(box, *text, element->anchor);
    if (button) painter.draw_front(box, *button);
}

template <class T>
using Unplaced = Query<Entity, With<T>, Without<UiElement>>;

void warn_of_unplaced(Unplaced<UiPanel> panels, Unplaced<UiButton> buttons, Unplaced<UiImage> images,
                      Unplaced<UiProgressBar> bars, Unplaced<UiText> texts, Res<Complaints> complaints, Poses poses) {
    const auto warn = [&](const auto& unplaced, std::string_view component) {
        for (const Entity entity : unplaced) complaints->warn(entity, component, "needs a ui_element", poses);
    };
    warn(panels, "ui_panel");
    warn(buttons, "ui_button");
    warn(images, "ui_image");
    warn(bars, "ui_progress_bar");
    warn(texts, "ui_text");
}

void sync_ui(Res<const UiLayout> layout, DrawnParts parts, Res<FramePacket> packet, Res<Palette> palette,
             Res<Fonts> known_fonts, Res<const Assets> assets, Res<Complaints> complaints, Poses poses) {
    const UiPainter painter{packet->flat, *palette, *known_fonts, *assets, *complaints, poses};
    for (const UiBox& box : layout->boxes) draw(box, parts, painter);
}

} // namespace

void ui_sync_system(App& app) {
    app.import(ui_layout_system).import(fonts);
    const Phase on_draw = app.world().find_phase("OnDraw");
    show_on_load(app, app.system<warn_of_unplaced>("UiCheck").phase(on_draw));
    show_on_load(app, app.system<sync_ui>("UiSync").phase(on_draw));
}

} // namespace orrery
