#include "json_text.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/text_file.hpp>

#include <simdjson.h>

#include <algorithm>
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
    /// By origin, from 1. Filled on demand, up to `scanned`.
    std::vector<TextPosition> positions;
    std::size_t scanned = 0;

    simdjson::error_code parse(const std::string& source) {
        simdjson::dom::parser parser;
        parser.number_as_string(true);
        if (const auto error = parser.allocate(source.size(), max_json_depth + 1)) return error;
        return parser.parse_into_document(tape, source).error();
    }

    std::unexpected<Diagnostic> refusal(const json::Fault& fault) const {
        return std::unexpected(error_in(text, fault.offset, name, fault.message));
    }
};

namespace {

// Numbers keys and values in the order in which json::scan meets them.
class Converter {
public:
    Converter(const JsonDocument& document, Diagnostics& diagnostics, std::string_view streamed_key,
              const std::function<void(Value&)>& each)
        : document_(document), diagnostics_(diagnostics), streamed_key_(streamed_key), each_(each) {}

    /// Reuses the memory that `out` has. The items of a long list are much alike, so few of them allocate.
    void convert(simdjson::dom::element element, Value& out, int depth, bool streamed = false) {
        using enum simdjson::dom::element_type;
        const std::uint32_t origin = ++count_;
        // simdjson does not count an empty list or object towards its limit.
        if (depth == max_json_depth && (element.is_array() || element.is_object()))
            error(origin, "the JSON is nested deeper than the limit of 256");
        switch (element.type()) {
        case ARRAY: list(element.get_array().value_unsafe(), out, depth, streamed); break;
        case OBJECT: object(element.get_object().value_unsafe(), out, depth); break;
        case INT64: out = element.get_int64().value_unsafe(); break;
        case UINT64: out = element.get_uint64().value_unsafe(); break;
        case DOUBLE: out = element.get_double().value_unsafe(); break;
        case BIGINT: out = big_integer(element.get_bigint().value_unsafe()); break;
        case STRING: out = element.get_string().value_unsafe(); break;
        case BOOL: out = element.get_bool().value_unsafe(); break;
        case NULL_VALUE: out = {}; break;
        }
        out.set_origin(origin);
    }

private:
    void error(std::uint32_t origin, std::string message) {
        diagnostics_.push_back(document_.at(origin, Severity::Error, std::move(message)));
    }

    Value big_integer(std::string_view digits) {
        double number = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc()) return number;
        error(count_, "the number " + reflect::quote(digits) + " is too large to be finite");
        return {};
    }

    void list(simdjson::dom::array source, Value& out, int depth, bool streamed) {
        if (!out.is_list()) out = Value::list();
        Value::List& items = out.items();
        items.reserve(streamed ? 1 : source.size());
        std::size_t used = 0;
        for (const simdjson::dom::element element : source) {
            if (used == items.size()) items.emplace_back();
            convert(element, items[used], depth + 1);
            if (streamed)
                each_(items[used]);
            else
                ++used;
        }
        items.resize(used);
    }

    void object(simdjson::dom::object source, Value& out, int depth) {
        if (!out.is_object()) out = Value::object();
        Value::Members& members = out.members();
        members.reserve(source.size());
        std::optional<std::unordered_set<std::string_view>> keys;
        if (source.size() > 16) keys.emplace(source.size());
        std::size_t used = 0;
        for (const auto [key, element] : source) {
            const std::uint32_t origin = ++count_;
            const bool repeated =
                keys ? !keys->insert(key).second
                     : std::ranges::contains(members.data(), members.data() + used, key, &reflect::Member::key);
            if (repeated) error(origin, "the key " + reflect::quote(key) + " is given twice in one object");
            if (used == members.size()) members.emplace_back();
            if (members[used].key != key) members[used].key = key;
            convert(element, members[used].value, depth + 1, depth == 0 && each_ && key == streamed_key_ && !repeated);
            used += !repeated;
        }
        members.resize(used);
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

std::expected<JsonDocument, Diagnostic> JsonDocument::parse(std::string bytes, std::string name) try {
    auto decoded = decode_text(std::move(bytes), name);
    if (!decoded) return std::unexpected(std::move(decoded.error()));
    auto state = std::make_unique<State>(name, std::move(decoded->text));
    // Most files are plain JSON, and pay nothing for the extras.
    if (!state->parse(state->text)) return JsonDocument(std::move(state));

    state->blanked = state->text;
    if (const auto fault = json::blank_extras(state->blanked)) return state->refusal(*fault);
    const simdjson::error_code error = state->parse(state->blanked);
    if (!error) return JsonDocument(std::move(state));

    std::vector<std::size_t> offsets;
    const std::optional<json::Fault> fault = json::scan(state->blanked, offsets);
    if (!fault && error == simdjson::MEMALLOC) throw std::bad_alloc();
    return state->refusal(fault.value_or(json::Fault{0, simdjson::error_message(error)}));
} catch (const std::bad_alloc&) {
    return std::unexpected(Diagnostic{.file = name, .message = "there is not enough memory to read it"});
}

Value JsonDocument::read(Diagnostics& diagnostics) const {
    return read(diagnostics, {}, {});
}

Value JsonDocument::read(Diagnostics& diagnostics, std::string_view key,
                         const std::function<void(Value&)>& each) const {
    Value root;
    Converter(*this, diagnostics, key, each).convert(state_->tape.root(), root, 0);
    return root;
}

Diagnostic JsonDocument::at(std::uint32_t origin, Severity severity, std::string message) const {
    State& state = *state_;
    // A warning near the top of a long file scans only the top. Doubling keeps many of them linear.
    if (origin > state.scanned) {
        state.scanned = 2 * std::size_t{origin};
        std::vector<std::size_t> offsets;
        json::scan(state.blanked.empty() ? state.text : state.blanked, offsets, state.scanned);
        state.positions = positions_in(state.text, offsets);
    }
    const bool known = origin != 0 && origin <= state.positions.size();
    const TextPosition where = known ? state.positions[origin - 1] : TextPosition{0, 0};
    return {severity, state.name, where.line, where.column, std::move(message)};
}

} // namespace orrery
