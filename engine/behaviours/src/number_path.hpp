#pragma once

#include <orrery/reflect/type.hpp>

#include <expected>
#include <span>

namespace orrery {

/// The way to a number within a type, such as `color.a` or `position[0]`. It may also end at a vector, to set all of
/// its numbers, or at a quaternion, to set its angle about Z.
class NumberPath {
public:
    /// The error says where the path goes astray.
    static std::expected<NumberPath, std::string> parse(const reflect::Type& type, std::string_view path);

    /// Sets the nearest value that the field takes. False if this object lacks the item, key or optional value.
    bool set(void* object, double value) const { return set(steps_, object, value); }

private:
    /// Goes from an `owner` into its field, or else to its element of that key or index.
    struct Step {
        const reflect::Type* owner;
        const reflect::Field* field = nullptr;
        std::string key{};
        std::size_t index = 0;
    };

    void enter(const reflect::Field& field);
    void enter(std::string_view key, std::size_t index);
    /// Goes through the layers that files do not show.
    void unwrap();
    /// Gives why it cannot, or nothing.
    std::string follow(std::string_view word);
    bool set(std::span<const Step> steps, void* object, double value) const;

    std::vector<Step> steps_;
    /// Of what the steps lead to.
    const reflect::Type* type_ = nullptr;
    reflect::Range range_;
};

} // namespace orrery
