#include "accessor.hpp"

#include <algorithm>
#include <cstring>
#include <format>
#include <limits>

namespace orrery::gltf {
namespace {

/// Elements in a buffer view.
struct Run {
    const Value& holder; ///< has its bufferView and byteOffset
    std::size_t component_type;
    std::size_t count;
    std::size_t width;
    bool normalized = false;
};

template <class Stored, class T>
std::vector<T> read_as(Source& source, const Run& run, const std::string& place) {
    const Value& view = run.holder["bufferView"];
    const std::string_view bytes = source.view(view);
    const std::size_t size = run.width * sizeof(Stored), offset = whole(run.holder["byteOffset"]);
    const std::size_t given = whole(source.at("bufferViews", view)["byteStride"]), stride = given != 0 ? given : size;
    if (stride < size)
        throw Fault{std::format("{}: its elements have {} bytes, and their stride is {}", place, size, stride),
                    run.holder.origin()};
    if (run.count != 0 && offset + (run.count - 1) * stride + size > bytes.size())
        throw Fault{std::format("{}: its {} elements run past the {} bytes of bufferViews[{}]", place, run.count,
                                bytes.size(), whole(view)),
                    run.holder.origin()};

    source.spend(run.count * run.width * sizeof(T));
    std::vector<T> numbers(run.count * run.width);
    for (std::size_t i = 0; i < run.count; ++i) {
        Stored element[4];
        std::memcpy(element, bytes.data() + offset + i * stride, size);
        for (std::size_t k = 0; k < run.width; ++k) numbers[i * run.width + k] = static_cast<T>(+element[k]);
    }
    if constexpr (std::is_floating_point_v<T> && std::is_integral_v<Stored>)
        if (run.normalized)
            for (T& number : numbers)
                number = std::max<T>(number / static_cast<T>(std::numeric_limits<Stored>::max()), -1);
    return numbers;
}

template <class T>
std::vector<T> read_run(Source& source, const Run& run, const std::string& place) {
    if (run.component_type == 5121) return read_as<std::uint8_t, T>(source, run, place);
    if (run.component_type == 5123) return read_as<std::uint16_t, T>(source, run, place);
    if (run.component_type == 5125) return read_as<std::uint32_t, T>(source, run, place);
    if constexpr (std::is_floating_point_v<T>) {
        if (run.component_type == 5120) return read_as<std::int8_t, T>(source, run, place);
        if (run.component_type == 5122) return read_as<std::int16_t, T>(source, run, place);
        return read_as<float, T>(source, run, place);
    } else {
        throw Fault{place + ": indices must be unsigned integers", run.holder.origin()};
    }
}

} // namespace

std::size_t width_of(const Value& accessor) {
    const std::string& type = accessor["type"].string();
    return type == "SCALAR" ? 1 : type.starts_with("VEC") ? type.back() - '0' : 0;
}

template <class T>
std::vector<T> read_accessor(Source& source, const Value& index) {
    const Value& accessor = source.at("accessors", index);
    const std::string place = std::format("accessors[{}]", whole(index));
    const Run dense{accessor, whole(accessor["componentType"]), whole(accessor["count"]), width_of(accessor),
                    accessor["normalized"] == true};
    std::vector<T> numbers;
    if (accessor.find("bufferView")) {
        numbers = read_run<T>(source, dense, place);
    } else {
        source.spend(dense.count * dense.width * sizeof(T));
        numbers.resize(dense.count * dense.width);
    }

    const Value& sparse = accessor["sparse"];
    if (sparse.is_null()) return numbers;
    const std::size_t count = whole(sparse["count"]);
    const auto targets = read_run<std::uint32_t>(
        source, {sparse["indices"], whole(sparse["indices"]["componentType"]), count, 1}, place + ".sparse.indices");
    const auto values =
        read_run<T>(source, {sparse["values"], dense.component_type, count, dense.width, dense.normalized},
                    place + ".sparse.values");
    for (std::size_t i = 0; i < count; ++i) {
        if (targets[i] >= dense.count)
            throw Fault{std::format("{}.sparse: it replaces element {} of {}", place, targets[i], dense.count),
                        sparse.origin()};
        std::copy_n(&values[i * dense.width], dense.width, &numbers[targets[i] * dense.width]);
    }
    return numbers;
}

template std::vector<float> read_accessor(Source&, const Value&);
template std::vector<std::uint32_t> read_accessor(Source&, const Value&);

} // namespace orrery::gltf
