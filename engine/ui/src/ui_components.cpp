#include <orrery/app/app.hpp>
#include <orrery/reflect.hpp>
#include <orrery/ui.hpp>

namespace orrery {

void UiElement::describe(reflect::Describe<UiElement>& type) {
    type.category("UI").doc("A rectangle for the entity's other UI components: in its parent's, or on the screen.");
    type.field(&UiElement::anchor).doc("This point of it is at the same point of its parent, or of the screen.");
    type.field(&UiElement::offset).doc("From there, in pixels with +Y up.");
    type.field(&UiElement::size).doc("In pixels.");
    type.field(&UiElement::relative_size).doc("A share of the parent's size that is added: [1, 1] fills it.");
    type.field(&UiElement::z_order).doc("Higher is on top. A child is always over its parent.");
    type.field(&UiElement::visible).doc("Off, it and its descendants are not drawn and take no input.");
    type.field(&UiElement::blocks_pointer).doc("Off, the pointer goes through to what is behind.");
    type.field(&UiElement::focusable).doc("Whether keys can reach its button.");
}

void UiPanel::describe(reflect::Describe<UiPanel>& type) {
    type.category("UI").doc("Fills its ui_element with a colour.");
    type.field(&UiPanel::color).formerly("bg_color").doc("Even a clear panel stops the pointer.");
}

void UiImage::describe(reflect::Describe<UiImage>& type) {
    type.category("UI").doc("Stretches an image over its ui_element. In one of no size, the image has its own.");
    type.field(&UiImage::texture_id).asset("texture").doc("As in a sprite: an image, an atlas or a camera's target.");
    type.field(&UiImage::region).doc("A region of the atlas.");
    type.field(&UiImage::uv_rect).doc("The part of the image or region to show: u0, v0, u1, v1, with v down.");
    type.field(&UiImage::color).doc("Multiplies the image.");
}

void UiText::describe(reflect::Describe<UiText>& type) {
    type.category("UI").doc("Writes in its ui_element.");
    type.field(&UiText::text).doc("UTF-8. A newline starts a line.");
    type.field(&UiText::font_id).asset("font").doc("A TrueType or OpenType file. Empty is the built-in font.");
    type.field(&UiText::font_size).range(0, max_font_size).doc("The font's em, in pixels.");
    type.field(&UiText::color).doc("Of what no tag colours.");
    type.field(&UiText::alignment)
        .doc("Of each line. With none it is left, or in an element of no width as that is anchored.");
    type.field(&UiText::vertical_align).doc("With none, the middle; in an element of no height, as that is anchored.");
    type.field(&UiText::wrap).doc("Whether lines end at the element's width.");
    type.field(&UiText::rich).doc("Reads the same tags as a text. Off, nothing is markup.");
    type.field(&UiText::bold).doc("Thickens all of it.");
    type.field(&UiText::outline).doc("A rim around the glyphs.");
}

void UiButton::describe(reflect::Describe<UiButton>& type) {
    type.category("UI").doc("Makes its ui_element a button. A click is the event `ui_click`.");
    type.field(&UiButton::label).doc("Plain text, in the middle.");
    type.field(&UiButton::font_id).asset("font").doc("The label's font. Empty is the built-in one.");
    type.field(&UiButton::font_size).range(0, max_font_size).doc("The label's em, in pixels.");
    type.field(&UiButton::label_color).doc("Of the label.");
    type.field(&UiButton::color).formerly("normal_color").doc("At rest.");
    type.field(&UiButton::hover_color).doc("Under the pointer. With none, a lighter `color`.");
    type.field(&UiButton::pressed_color).doc("While pressed. With none, a darker `color`.");
    type.field(&UiButton::focus_color).doc("Of the ring that shows the focus.");
    type.field(&UiButton::disabled).doc("On, it is faint and takes no click or focus, but still stops the pointer.");
    type.field(&UiButton::auto_focus).doc("Whether it takes the focus as it appears.");
    type.field(&UiButton::hovered).reported().doc("Whether the pointer is on it.");
    type.field(&UiButton::pressed).reported().doc("Whether it is held down.");
    type.field(&UiButton::focused).reported().doc("Whether keys go to it.");
    type.field(&UiButton::clicks).reported().doc("How many times it has been clicked.");
    type.field(&UiButton::was_open).hidden();
}

void UiProgressBar::describe(reflect::Describe<UiProgressBar>& type) {
    type.category("UI").doc("Fills a share of its ui_element, from the left.");
    type.field(&UiProgressBar::value).doc("Beyond `min` or `max`, it shows as that.");
    type.field(&UiProgressBar::min).doc("The value at which it is empty.");
    type.field(&UiProgressBar::max).doc("The value at which it is full.");
    type.field(&UiProgressBar::color).formerly("fg_color").doc("Of the part that is filled.");
    type.field(&UiProgressBar::bg_color).doc("Behind all of it.");
    type.field(&UiProgressBar::border_color).doc("Of its outermost pixels.");
}

void UiState::describe(reflect::Describe<UiState>& type) {
    type.doc("What the player is doing with the UI.");
    type.computed("pointer_over_ui", [](const UiState& self) { return self.pointer_over_ui(); });
}

void ui_components(App& app) {
    app.component<UiElement>("ui_element");
    app.component<UiPanel>("ui_panel");
    app.component<UiImage>("ui_image");
    app.component<UiText>("ui_text");
    app.component<UiButton>("ui_button");
    app.component<UiProgressBar>("ui_progress_bar");
    app.resource<UiState>("ui");
    app.event<UiClick>("ui_click");
}

} // namespace orrery
