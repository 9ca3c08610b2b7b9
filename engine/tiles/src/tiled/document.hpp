// A file of Tiled's in either syntax, as one tree of values that know their places.
#pragma once

#include <orrery/components/color.hpp>
#include <orrery/reflect/value.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <filesystem>
#include <functional>
#include <ranges>
#include <span>

namespace orrery::tiles {

/// Thrown at the first error, and caught where the reading of a map began.
struct Refusal {
    Diagnostic diagnostic;
};

/// The tree has the shape of Tiled's JSON. From XML, numbers and truth values are still text.
struct Document {
    std::filesystem::path file;
    std::size_t bytes = 0;
    bool is_xml = false;
    reflect::Value root;
    /// An error at a value's origin. In XML, that plus n is the place of the value's nth byte.
    std::function<Diagnostic(std::uint32_t origin, std::string message)> locate;

    /// Throws a Refusal unless it is well formed and holds a `type`: "map", "tileset" or "template".
    static Document open(const std::filesystem::path& file, std::string_view type);
};

/// The `encoding` of the XML declaration that the bytes start with; empty if there is none.
std::string_view declared_encoding(std::string_view bytes);
/// Sets the document's `root` and `locate`. The text is UTF-8.
void parse_xml(std::string text, Document& document);

/// A value in a document, which may be absent. Asking for what it is not throws a Refusal with its place.
class Node {
public:
    explicit Node(const Document& document) : Node(document, document.root, {}) {}

    explicit operator bool() const { return !value_->is_null(); }
    const reflect::Value& value() const { return *value_; }
    const Document& document() const { return *document_; }

    Node operator[](std::string_view key) const;
    /// The same for a key that must be there.
    Node need(std::string_view key) const;
    /// Those of a list; none if it is absent.
    auto items() const {
        return list() | std::views::transform([*this](const reflect::Value& item) { return child(item, key_); });
    }
    Node child(const reflect::Value& value, std::string_view key) const { return {*document_, value, key}; }

    std::string_view text() const;
    /// Finite, and within what a float holds with room for sums.
    double real(double absent = 0) const;
    /// Any finite number.
    double wide_real() const;
    std::int64_t integer(std::int64_t min, std::int64_t max, std::int64_t absent = 0) const;
    bool flag(bool absent = false) const;
    std::optional<Color> color() const;
    /// The text's place among `words`; 0 if it is absent.
    std::size_t one_of(std::initializer_list<std::string_view> words) const;

    Diagnostic problem(std::string message, std::size_t byte = 0) const;
    [[noreturn]] void fail(std::string message, std::size_t byte = 0) const;
    [[noreturn]] void expected(std::string_view what) const;

private:
    Node(const Document& document, const reflect::Value& value, std::string_view key)
        : document_(&document), value_(&value), key_(key) {}
    std::span<const reflect::Value> list() const;

    const Document* document_;
    const reflect::Value* value_;
    std::string_view key_;
};

inline constexpr std::string_view white_space = " \t\r\n";

} // namespace orrery::tiles
