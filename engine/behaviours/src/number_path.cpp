#include "number_path.hpp"

#include <orrery/components/material.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <utility>

namespace orrery {
namespace {

using reflect::Kind;
using reflect::quote;
using reflect::Type;

constexpr std::size_t no_index = ~std::size_t{0};

/// A uniform has as many numbers as its value says, so it is a vector that only an object can tell the length of.
bool is_uniform(const Type& type) {
    return &type == &reflect::type_of<Uniform>();
}

std::size_t index_in(const Type& type, std::string_view word) {
    const std::size_t channel = word.size() == 1 ? std::string_view("xyzwrgba").find(word[0]) : word.npos;
    if (channel != word.npos && (type.kind == Kind::Vector || is_uniform(type))) return channel % 4;
    std::size_t index = no_index;
    const char* const stop = std::from_chars(word.data(), word.data() + word.size(), index).ptr;
    return stop == word.data() + word.size() ? index : no_index;
}

bool takes_a_number(const Type& type) {
    return type.kind == Kind::Float || type.kind == Kind::Integer || type.kind == Kind::Vector ||
           type.kind == Kind::Quaternion || is_uniform(type);
}

void store(const Type& type, void* place, double value) {
    if (type.kind == Kind::Integer) {
        const int bits = std::min(static_cast<int>(type.size) * 8 - (type.is_signed ? 1 : 0), 53);
        const double end = std::ldexp(1, bits);
        type.write_integer(place, std::llround(std::clamp(value, type.is_signed ? -end : 0, end - 1)));
    } else if (type.kind == Kind::Vector) {
        for (std::size_t i = 0; i < type.count; ++i) store(type.element(), type.at(place, i), value);
    } else if (type.kind == Kind::Quaternion) {
        *static_cast<Quat*>(place) = Quat(glm::qua<double>(std::cos(value / 2), 0, 0, std::sin(value / 2)));
    } else if (is_uniform(type)) {
        Uniform& uniform = *static_cast<Uniform*>(place);
        for (int i = 0; i < std::min(uniform.size, uniform.is_color ? 3 : 4); ++i)
            store(reflect::type_of<float>(), &uniform.value[i], value);
    } else if (type.size == sizeof(float)) {
        *static_cast<float*>(place) = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    } else {
        *static_cast<double*>(place) = value;
    }
}

/// Null if the object has no such element. A material need not list a uniform for it to be set.
void* element_of(const Type& type, void* object, const std::string& key, std::size_t index) {
    if (is_uniform(type)) {
        Uniform& uniform = *static_cast<Uniform*>(object);
        return std::cmp_less(index, uniform.size) ? &uniform.value[static_cast<int>(index)] : nullptr;
    }
    if (type.kind != Kind::Map) return index < type.length(object) ? type.at(object, index) : nullptr;
    const bool may =
        is_uniform(type.element()) || std::ranges::contains(type.entries(object), key, &reflect::MapEntry::key);
    return may ? type.container.insert(object, key) : nullptr;
}

} // namespace

std::expected<NumberPath, std::string> NumberPath::parse(const Type& type, std::string_view path) {
    NumberPath result;
    result.type_ = &type;
    result.unwrap();
    constexpr std::string_view separators = ".[]";
    for (std::size_t at = 0; (at = path.find_first_not_of(separators, at)) != path.npos;) {
        const std::string_view word = path.substr(at, path.find_first_of(separators, at) - at);
        if (std::string fault = result.follow(word); !fault.empty()) return std::unexpected(std::move(fault));
        result.unwrap();
        at += word.size();
    }
    if (!takes_a_number(*result.type_)) return std::unexpected("it is not a number");
    return result;
}

void NumberPath::enter(const reflect::Field& field) {
    steps_.push_back({type_, &field});
    type_ = field.type;
    range_ = field.range;
}

void NumberPath::enter(std::string_view key, std::size_t index) {
    steps_.push_back({type_, nullptr, std::string(key), index});
    type_ = is_uniform(*type_) ? &reflect::type_of<float>() : &type_->element();
}

void NumberPath::unwrap() {
    while (type_->transparent || type_->kind == Kind::Optional)
        if (type_->transparent)
            enter(type_->fields[0]);
        else
            enter({}, 0);
}

std::string NumberPath::follow(std::string_view word) {
    const Type& type = *type_;
    if (type.kind == Kind::Map) {
        enter(word, 0);
    } else if (type.kind == Kind::List || type.kind == Kind::Array || type.kind == Kind::Vector || is_uniform(type)) {
        const std::size_t index = index_in(type, word);
        if (index >= (type.kind == Kind::List ? no_index : is_uniform(type) ? 4 : type.count))
            return "there is no item " + quote(word);
        enter({}, index);
    } else if (&type == &reflect::type_of<Color>() && index_in(type, word) < type.fields.size()) {
        enter(type.fields[index_in(type, word)]); // as a file lists them
    } else if (const reflect::Field* field = type.find(word); field && field->is_shown()) {
        if (field->role == reflect::Role::Computed && !field->set) return quote(word) + " can only be read";
        enter(*field);
    } else {
        std::vector<std::string_view> known;
        for (const reflect::Field& each : type.fields)
            if (each.is_shown()) known.push_back(each.name);
        return "there is no field " + quote(word) + reflect::suggestion(word, known);
    }
    return {};
}

bool NumberPath::set(std::span<const Step> steps, void* object, double value) const {
    if (!object) return false;
    if (steps.empty()) {
        if (std::isfinite(value)) store(*type_, object, std::clamp(value, range_.min, range_.max));
        return true;
    }
    const auto& [owner, field, key, index] = steps.front();
    if (!field) return set(steps.subspan(1), element_of(*owner, object, key, index), value);
    if (field->role != reflect::Role::Computed) return set(steps.subspan(1), field->in(object), value);

    reflect::Object view(*field->type);
    field->get(object, view.data());
    const bool found = set(steps.subspan(1), view.data(), value);
    if (found) field->set(object, view.data());
    return found;
}

} // namespace orrery
