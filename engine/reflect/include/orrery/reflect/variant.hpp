// Teaches reflection std::variant. Files give one as an object whose only key names what it holds: {"Circle": {...}}.
#pragma once

#include <orrery/reflect/type_of.hpp>

#include <string_view>
#include <variant>

namespace orrery::reflect {

namespace detail {
void load_choice(const Type& type, void* object, const Value& value, Decoder& decoder);
Value dump_choice(const Type& type, const void* object, Encoder& encoder);
} // namespace detail

/// A struct with `static constexpr std::string_view tag`, its key in files.
template <class T>
concept Tagged = std::convertible_to<decltype(T::tag), std::string_view>;

template <Tagged... Alternatives>
struct Reflect<std::variant<Alternatives...>> {
    using Choice = std::variant<Alternatives...>;

    static Type make() {
        Type type = basic_type<Choice>(Kind::Struct);
        type.is_choice = true;
        (add<Alternatives>(type), ...);
        type.parts = [](void* object) {
            const auto part = []<class T>(T& held) { return std::vector<Part>{{T::tag, &type_of<T>(), &held}}; };
            return std::visit(part, *static_cast<Choice*>(object));
        };
        type.add_part = [](void* object, std::string_view key, const Type&) {
            void* held = nullptr;
            auto& choice = *static_cast<Choice*>(object);
            ((held = key == Alternatives::tag ? &choice.template emplace<Alternatives>() : held), ...);
            return held;
        };
        type.load = [](void* object, const Value& value, Decoder& decoder) {
            detail::load_choice(type_of<Choice>(), object, value, decoder);
        };
        type.dump = [](const void* object, Encoder& encoder) {
            return detail::dump_choice(type_of<Choice>(), object, encoder);
        };
        return type;
    }

private:
    template <class T>
    static void add(Type& type) {
        const auto get = [](const void* choice, void* value) {
            const T* const held = std::get_if<T>(static_cast<const Choice*>(choice));
            *static_cast<T*>(value) = held ? *held : T();
        };
        const auto set = [](void* choice, const void* value) {
            *static_cast<Choice*>(choice) = *static_cast<const T*>(value);
        };
        detail::computed_field(type, type_of<T>(), T::tag, get, set).doc(type_of<T>().doc);
    }
};

} // namespace orrery::reflect
