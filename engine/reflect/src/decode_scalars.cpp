#include "numbers.hpp"

#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/letter_case.hpp>

#include <algorithm>

namespace orrery::reflect {

void Decoder::read_integer(const Type& type, void* object, const Value& value, Range range) {
    const std::uint64_t highest = ~std::uint64_t{0} >> (64 - 8 * type.size + type.is_signed);
    const std::int64_t lowest = type.is_signed ? -static_cast<std::int64_t>(highest) - 1 : 0;
    const auto natural = value.to_unsigned();
    const auto whole = value.to_signed();
    const bool fits = natural ? *natural <= highest : whole && *whole >= lowest;
    if (fits && contains(range, value.number()))
        return type.write_integer(object, natural ? static_cast<std::int64_t>(*natural) : *whole);

    if (!value.is_number() || value.number() != std::trunc(value.number())) return expected("a whole number", value);
    const std::string low = range.min > static_cast<double>(lowest) ? number_text(range.min) : std::to_string(lowest);
    const std::string high =
        range.max < static_cast<double>(highest) ? number_text(range.max) : std::to_string(highest);
    expected("a whole number from " + low + " to " + high, value);
}

void Decoder::read_float(const Type& type, void* object, const Value& value, Range range) {
    if (!value.is_number()) return expected("a number", value);
    const double number = value.number();
    if (!std::isfinite(number)) return expected("a finite number", value);
    if (type.size == sizeof(double)) {
        if (!contains(range, number)) return expected("a number" + range_text(range), value);
        *static_cast<double*>(object) = number;
        return;
    }
    if (std::abs(number) >= float_overflow) return expected("a number in a 32-bit float's range of 3.4e38", value);
    if (!contains(range, static_cast<float>(number))) return expected("a number" + range_text(range), value);
    *static_cast<float*>(object) = static_cast<float>(number);
}

void Decoder::read_enum(const Type& type, void* object, const Value& value) {
    if (value.is_string()) {
        for (const auto& [name, number] : type.enumerators)
            if (name == value.string()) return type.write_integer(object, number);
        for (const auto& [name, number] : type.enumerators)
            if (same_in_any_case(name, value.string())) return type.write_integer(object, number);
    }
    std::string names;
    for (const Enumerator& enumerator : type.enumerators) names += (names.empty() ? "" : ", ") + quote(enumerator.name);
    expected(type.enumerators.size() == 1 ? names : "one of " + names, value);
}

void Decoder::read_quaternion(const Type& type, void* object, const Value& value) {
    float* const out = static_cast<float*>(object);
    const std::size_t problems_before = problems.size();
    if (value.is_number()) {
        float angle = 0;
        read_float(type.element(), &angle, value, {});
        if (problems.size() != problems_before) return;
        out[0] = out[1] = 0;
        out[2] = static_cast<float>(std::sin(angle / 2.0));
        out[3] = static_cast<float>(std::cos(angle / 2.0));
        return;
    }
    if (!value.is_list() || value.items().size() != 4)
        return expected("a number (radians about Z) or a quaternion [x, y, z, w]", value);

    float given[4] = {out[0], out[1], out[2], out[3]};
    read_elements(type, given, value, {});
    if (problems.size() != problems_before) return;
    double squares = 0;
    for (const double part : given) squares += part * part;
    if (squares == 0) return error(value, "expected a quaternion that is not all zeros; no rotation is [0, 0, 0, 1]");
    // One that is of unit length but for rounding keeps its bits, so that saving and loading changes nothing.
    const double length = std::abs(squares - 1) < 1e-5 ? 1 : std::sqrt(squares);
    for (std::size_t i = 0; i < 4; ++i) out[i] = static_cast<float>(given[i] / length);
}

} // namespace orrery::reflect
