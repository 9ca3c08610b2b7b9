// What the readers of asset files have in common.
#pragma once

#include <orrery/reflect/decoder.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <functional>

namespace orrery {

/// Hands on a file's problems in the order of their places, but fails with the last error, if there is one: callers
/// report that after the rest.
std::expected<void, Diagnostic> report_problems(Diagnostics found, Diagnostics& problems);

/// Gives a JSON file's value to `decode`, and reports what the decoder then holds, with lines and columns.
std::expected<void, Diagnostic> decode_file(const std::filesystem::path& file, Diagnostics& problems,
                                            const std::function<void(reflect::Value&, reflect::Decoder&)>& decode);

/// The file that an asset in `folder` names: from there, or else as a scene would find it. Empty if there is none.
std::filesystem::path find_named_by_asset(const std::filesystem::path& folder, std::string_view path);

} // namespace orrery
