#pragma once

#include <orrery/assets.hpp>
#include <orrery/assets/font.hpp>

namespace orrery {

/// A resource that turns each `font_id` into a font. A file stays loaded for as long as it is asked for in every frame.
class Fonts {
public:
    Fonts();
    Fonts(Fonts&&) noexcept;
    Fonts& operator=(Fonts&&) noexcept;
    ~Fonts();

    /// Null stands for the built-in font. A file that is missing or damaged gives that too, and one message.
    std::shared_ptr<const Font> find(std::string_view font_id, const Assets& assets);
    /// Lets go of the files that were not asked for since the last call. FontRelease calls it.
    void release_unused();

private:
    struct State;

    std::unique_ptr<State> state_;
};

/// A module that gives the world its Fonts, and the system `FontRelease` in OnLoad.
void fonts(App& app);

} // namespace orrery
