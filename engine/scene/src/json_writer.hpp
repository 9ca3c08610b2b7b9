#pragma once

#include <orrery/reflect/value.hpp>

#include <functional>

namespace orrery::json {

/// Writes an object as to_json does, ending the line. Its list `key` gets `count` items, made one at a time by `item`.
std::string write_streamed(const reflect::Value& object, int levels, std::string_view key, std::size_t count,
                           const std::function<reflect::Value(std::size_t)>& item);

} // namespace orrery::json
