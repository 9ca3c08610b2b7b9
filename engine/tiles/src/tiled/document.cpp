#include "document.hpp"

#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/text_file.hpp>
#include <orrery/tiles/map_object.hpp>

#include <charconv>
#include <cmath>
#include <format>

namespace orrery::tiles {
namespace {

using reflect::Value;

void parse_json(std::string text, Document& document) {
    auto parsed = JsonDocument::parse(std::move(text), document.file.string());
    if (!parsed) throw Refusal{std::move(parsed.error())};
    const auto json = std::make_shared<JsonDocument>(std::move(*parsed));
    Diagnostics problems;
    document.root = json->read(problems);
    if (has_errors(problems)) throw Refusal{std::move(problems.front())};
    document.locate = [json](std::uint32_t origin, std::string message) {
        return json->at(origin, Severity::Error, std::move(message));
    };
}

template <class T>
std::optional<T> parse_number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    text = text.substr(0, text.find_last_not_of(white_space) + 1);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace

Document Document::open(const std::filesystem::path& file, std::string_view type) try {
    auto bytes = read_file(file);
    if (!bytes) throw Refusal{std::move(bytes.error())};
    const std::string declared(declared_encoding(*bytes));
    auto decoded = decode_text(*std::move(bytes), file.string(), declared);
    if (!decoded) throw Refusal{std::move(decoded.error())};
    std::string& text = decoded->text;
    const std::size_t first = text.find_first_not_of(white_space);
    if (first == std::string::npos)
        throw Refusal{{Severity::Error, file.string(), 1, 1, std::format("expected a Tiled {}, found nothing", type)}};
    Document document{.file = file, .bytes = text.size(), .is_xml = text[first] == '<'};
    (document.is_xml ? parse_xml : parse_json)(std::move(text), document);

    const Node root(document);
    if (!root.value().is_object()) root.expected(std::format("a Tiled {}", type));
    if (const Node found = root["type"]; found && found.text() != type)
        root.fail(std::format("expected a Tiled {}, found {}", type, reflect::quote(found.text())));
    return document;
} catch (const std::bad_alloc&) {
    throw Refusal{{.file = file.string(), .message = "there is not enough memory to read it"}};
}

Node Node::operator[](std::string_view key) const {
    if (*this && !value_->is_object()) expected("an object");
    return child((*value_)[key], key);
}

Node Node::need(std::string_view key) const {
    const Node found = (*this)[key];
    if (!found) fail(std::format("{} is missing here", reflect::quote(key)));
    return found;
}

std::span<const Value> Node::list() const {
    if (!*this) return {};
    if (!value_->is_list()) expected("a list");
    for (const Value& item : value_->items())
        if (item.is_null()) child(item, key_).expected("an item");
    return value_->items();
}

std::string_view Node::text() const {
    if (!*this) return {};
    if (!value_->is_string()) expected("text");
    return value_->string();
}

double Node::wide_real() const {
    const std::optional<double> number = value_->is_number()   ? value_->number()
                                         : value_->is_string() ? parse_number<double>(value_->string())
                                                               : std::nullopt;
    if (!number || !std::isfinite(*number)) expected("a number");
    return *number;
}

double Node::real(double absent) const {
    const double number = *this ? wide_real() : absent;
    if (std::abs(number) > 1e12) expected("a number within a million million");
    return number;
}

std::int64_t Node::integer(std::int64_t min, std::int64_t max, std::int64_t absent) const {
    if (!*this) return absent;
    std::optional<std::int64_t> number = value_->to_signed();
    if (value_->is_string()) {
        number = parse_number<std::int64_t>(value_->string());
        if (const auto real = parse_number<double>(value_->string()); !number && real)
            number = Value(*real).to_signed();
    }
    if (!number || *number < min || *number > max) expected(std::format("a whole number from {} to {}", min, max));
    return *number;
}

bool Node::flag(bool absent) const {
    if (!*this) return absent;
    if (value_->is_bool()) return value_->boolean();
    const auto is = [this](int number, std::string_view digit, std::string_view word) {
        if (!value_->is_string()) return *value_ == Value(number);
        return value_->string() == digit || reflect::same_in_any_case(value_->string(), word);
    };
    if (is(1, "1", "true")) return true;
    if (is(0, "0", "false")) return false;
    expected("true or false");
}

std::optional<Color> Node::color() const {
    if (text().empty()) return {};
    const std::optional<Color> color = tiled_color(text());
    if (!color) expected("a colour such as #RRGGBB or #AARRGGBB");
    return color;
}

std::size_t Node::one_of(std::initializer_list<std::string_view> words) const {
    if (text().empty()) return 0;
    std::string known;
    for (const std::string_view& word : words) {
        if (reflect::same_in_any_case(word, text())) return &word - words.begin();
        if (!word.empty()) known.append(known.empty() ? "" : &word + 1 == words.end() ? " or " : ", ").append(word);
    }
    expected(known);
}

Diagnostic Node::problem(std::string message, std::size_t byte) const {
    return document_->locate(value_->origin() + static_cast<std::uint32_t>(document_->is_xml ? byte : 0),
                             std::move(message));
}

void Node::fail(std::string message, std::size_t byte) const {
    throw Refusal{problem(std::move(message), byte)};
}

void Node::expected(std::string_view what) const {
    const std::string impostor = value_->is_string() ? reflect::first_impostor(value_->string()) : "";
    fail(std::format("{}{}expected {}, found {}{}{}", reflect::printable(key_), key_.empty() ? "" : ": ", what,
                     summary(*value_), impostor.empty() ? "" : ", which has ", impostor));
}

} // namespace orrery::tiles
