#pragma once

#include <orrery/reflect/value.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <functional>
#include <memory>

namespace orrery {

inline constexpr int max_json_depth = 256;

/// A parsed JSON file that can say where each of its values stands. It takes what decode_text does, any line
/// ends, comments and trailing commas. Use one from one thread at a time.
class JsonDocument {
public:
    static std::expected<JsonDocument, Diagnostic> open(const std::filesystem::path& path);
    /// `name` stands for the file in diagnostics.
    static std::expected<JsonDocument, Diagnostic> parse(std::string bytes, std::string name);

    JsonDocument(JsonDocument&&) noexcept;
    JsonDocument& operator=(JsonDocument&&) noexcept;
    ~JsonDocument();

    /// The content. A repeated key is an error, and only its first value is given.
    reflect::Value read(Diagnostics& diagnostics) const;
    /// The same, but the items of the top-level list `key` go to `each` one at a time and that list is left empty.
    /// A long list is then never in memory as Values.
    reflect::Value read(Diagnostics& diagnostics, std::string_view key,
                        const std::function<void(reflect::Value& item)>& each) const;

    /// A diagnostic at a Value::origin(). All calls together cost a few scans of the text.
    Diagnostic at(std::uint32_t origin, Severity severity, std::string message) const;

private:
    struct State;
    explicit JsonDocument(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// The value as JSON. The outer `levels` of nesting get a line for each item, and what is deeper stays on one line.
/// Numbers are the shortest that read back exactly; those that JSON lacks become "NaN", "Infinity" and "-Infinity".
std::string to_json(const reflect::Value& value, int levels = max_json_depth);

} // namespace orrery
