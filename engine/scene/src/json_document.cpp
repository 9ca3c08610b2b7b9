#include "json_text.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>

#include <simdjson.h>

#include <charconv>
#include <unordered_set>

namespace orrery {

using reflect::Value;

struct JsonDocument::State {
    std::string name;
    std::string text;
    /// The text without comments and trailing commas, if it has any.
    std::string blanked;
    simdjson::dom::document tape;
    /// By origin, from 1. Filled when the first one is asked for.
    std::vector<json::Position> positions;

    simdjson::error_code parse(const std::string& source) {
        simdjson::dom::parser parser;
        parser.number_as_string(true);
        if (const auto error = parser.allocate(source.size(), max_json_depth + 1)) return error;
        return parser.parse_into_document(tape, source).error();
    }

    std::unexpected<Diagnostic> refusal(const json::Fault& fault) const {
        const json::Position where = json::positions(text, {&fault.offset, 1}).front();
        return std::unexpected(Diagnostic{Severity::Error, name, where.line, where.column, fault.message});
    }
};

namespace {

// Numbers keys and values in the order in which json::scan meets them.
class Converter {
public:
    Converter(const JsonDocument& document, Diagnostics& diagnostics, std::string_view streamed_key,
              const std::function<void(Value&)>& each)
        : document_(document), diagnostics_(diagnostics), streamed_key_(streamed_key), each_(each) {}

    Value convert(simdjson::dom::element element, int depth, bool streamed = false) {
        const std::uint32_t origin = ++count_;
        Value value = content(element, depth, streamed);
        value.set_origin(origin);
        return value;
    }

private:
    void error(std::uint32_t origin, std::string message) {
        diagnostics_.push_back(document_.at(origin, Severity::Error, std::move(message)));
    }

    Value content(simdjson::dom::element element, int depth, bool streamed) {
        using enum simdjson::dom::element_type;
        // simdjson does not count an empty list or object towards its limit.
        if (depth == max_json_depth && (element.is_array() || element.is_object()))
            error(count_, "the JSON is nested deeper than the limit of 256");
        switch (element.type()) {
        case ARRAY: return list(element.get_array().value_unsafe(), depth, streamed);
        case OBJECT: return object(element.get_object().value_unsafe(), depth);
        case INT64: return element.get_int64().value_unsafe();
        case UINT64: return element.get_uint64().value_unsafe();
        case DOUBLE: return element.get_double().value_unsafe();
        case BIGINT: return big_integer(element.get_bigint().value_unsafe());
        case STRING: return element.get_string().value_unsafe();
        case BOOL: return element.get_bool().value_unsafe();
        case NULL_VALUE: break;
        }
        return {};
    }

    Value big_integer(std::string_view digits) {
        double number = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc()) return number;
        error(count_, "the number " + reflect::quote(digits) + " is too large to be finite");
        return {};
    }

    Value list(simdjson::dom::array source, int depth, bool streamed) {
        Value::List items;
        if (!streamed) items.reserve(source.size());
        for (const simdjson::dom::element element : source) {
            Value item = convert(element, depth + 1);
            if (streamed)
                each_(item);
            else
                items.push_back(std::move(item));
        }
        return items;
    }

    Value object(simdjson::dom::object source, int depth) {
        Value result = Value::object();
        result.members().reserve(source.size());
        std::optional<std::unordered_set<std::string_view>> keys;
        if (source.size() > 16) keys.emplace(source.size());
        for (const auto [key, element] : source) {
            const std::uint32_t origin = ++count_;
            const bool repeated = keys ? !keys->insert(key).second : result.find(key) != nullptr;
            if (repeated) error(origin, "the key " + reflect::quote(key) + " is given twice in one object");
            Value value = convert(element, depth + 1, depth == 0 && each_ && key == streamed_key_ && !repeated);
            if (!repeated) result.members().emplace_back(std::string(key), std::move(value));
        }
        return result;
    }

    const JsonDocument& document_;
    Diagnostics& diagnostics_;
    std::string_view streamed_key_;
    const std::function<void(Value&)>& each_;
    std::uint32_t count_ = 0;
};

} // namespace

JsonDocument::JsonDocument(std::unique_ptr<State> state) : state_(std::move(state)) {}
JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

std::expected<JsonDocument, Diagnostic> JsonDocument::open(const std::filesystem::path& path) {
    auto bytes = read_file(path);
    if (!bytes) return std::unexpected(bytes.error());
    return parse(std::move(*bytes), path.string());
}

std::expected<JsonDocument, Diagnostic> JsonDocument::parse(std::string bytes, std::string name) {
    auto state = std::make_unique<State>(std::move(name), std::move(bytes));
    if (const auto fault = json::to_utf8(state->text)) return state->refusal(*fault);
    // Most files are plain JSON, and pay nothing for the extras.
    if (!state->parse(state->text)) return JsonDocument(std::move(state));

    state->blanked = state->text;
    if (const auto fault = json::blank_extras(state->blanked)) return state->refusal(*fault);
    const simdjson::error_code error = state->parse(state->blanked);
    if (!error) return JsonDocument(std::move(state));

    std::vector<std::size_t> offsets;
    return state->refusal(json::scan(state->blanked, offsets).value_or(json::Fault{0, simdjson::error_message(error)}));
}

Value JsonDocument::read(Diagnostics& diagnostics) const {
    return read(diagnostics, {}, {});
}

Value JsonDocument::read(Diagnostics& diagnostics, std::string_view key,
                         const std::function<void(Value&)>& each) const {
    return Converter(*this, diagnostics, key, each).convert(state_->tape.root(), 0);
}

Diagnostic JsonDocument::at(std::uint32_t origin, Severity severity, std::string message) const {
    State& state = *state_;
    if (origin != 0 && state.positions.empty()) {
        std::vector<std::size_t> offsets;
        json::scan(state.blanked.empty() ? state.text : state.blanked, offsets);
        state.positions = json::positions(state.text, offsets);
    }
    const bool known = origin != 0 && origin <= state.positions.size();
    const json::Position where = known ? state.positions[origin - 1] : json::Position{0, 0};
    return {severity, state.name, where.line, where.column, std::move(message)};
}

} // namespace orrery
