#pragma once

#include "number_path.hpp"

#include <orrery/app/catalog.hpp>

namespace orrery {

/// The number that the text of a tween's `target` stands for. Opacity stands for one in each of several components.
class TweenTarget {
public:
    /// The error says what is wrong with the text.
    static std::expected<TweenTarget, std::string> parse(const Catalog& catalog, std::string_view text);

    /// Gives why it cannot, or nothing.
    std::string set(World& world, Entity entity, double value) const;

private:
    struct Place {
        ComponentId component;
        NumberPath path;
    };

    std::vector<Place> places_;
};

} // namespace orrery
