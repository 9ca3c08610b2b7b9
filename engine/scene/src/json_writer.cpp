#include "json_writer.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

using reflect::Value;

struct Writer {
    int levels;
    std::string out;

    void string(std::string_view text) {
        out += '"';
        while (!text.empty()) {
            const std::size_t length = text[0] & 0x80 ? reflect::utf8_length(text) : 1;
            const auto last = static_cast<unsigned char>(text[length ? length - 1 : 0]);
            // JSON allows DEL and the C1 controls as they are, but a terminal that shows the file obeys them.
            const bool control = length == 1 ? last < ' ' || last == 0x7F : text[0] == '\xC2' && last < 0xA0;
            if (length == 0) {
                out += "\\ufffd";
            } else if (last == '"' || last == '\\') {
                out.append({'\\', text[0]});
            } else if (last == '\n' || last == '\t') {
                out += last == '\n' ? "\\n" : "\\t";
            } else if (control) {
                constexpr std::string_view digits = "0123456789abcdef";
                out.append("\\u00").append({digits[last >> 4], digits[last & 15]});
            } else {
                out += text.substr(0, length);
            }
            text.remove_prefix(std::max<std::size_t>(length, 1));
        }
        out += '"';
    }

    void number(const Value& value) {
        if (value.is_integer()) {
            out += reflect::summary(value);
            return;
        }
        const std::string digits = reflect::number_text(value.number());
        if (!std::isfinite(value.number())) return string(digits);
        out += digits;
        // Without it, a reader takes -0 for the integer 0.
        if (digits.find_first_of(".e") == std::string::npos) out += ".0";
    }

    template <class WriteItem>
    void sequence(const char* brackets, std::size_t count, int depth, bool broken, WriteItem write_item) {
        const auto new_line = [&](std::size_t indent) { out.append("\n").append(2 * indent, ' '); };
        out += brackets[0];
        for (std::size_t i = 0; i < count; ++i) {
            if (i != 0) out += broken ? "," : ", ";
            if (broken) new_line(depth + 1);
            write_item(i);
        }
        if (broken && count != 0) new_line(depth);
        out += brackets[1];
    }

    template <class WriteValue>
    void object(const Value::Members& members, int depth, WriteValue write_value) {
        sequence("{}", members.size(), depth, depth < levels, [&](std::size_t i) {
            string(members[i].key);
            out += ": ";
            write_value(members[i]);
        });
    }

    void write(const Value& value, int depth) {
        switch (value.kind()) {
        case Value::Kind::Null: out += "null"; return;
        case Value::Kind::Bool: out += value.boolean() ? "true" : "false"; return;
        case Value::Kind::Number: return number(value);
        case Value::Kind::String: return string(value.string());
        case Value::Kind::Object:
            return object(value.members(), depth,
                          [&](const reflect::Member& member) { write(member.value, depth + 1); });
        case Value::Kind::List: break;
        }
        const Value::List& items = value.items();
        const bool nested =
            std::ranges::any_of(items, [](const Value& item) { return item.is_list() || item.is_object(); });
        sequence("[]", items.size(), depth, nested && depth < levels,
                 [&](std::size_t i) { write(items[i], depth + 1); });
    }
};

} // namespace

std::string to_json(const Value& value, int levels) {
    Writer writer{levels};
    writer.write(value, 0);
    return std::move(writer.out);
}

std::string json::write_streamed(const Value& object, int levels, std::string_view key, std::size_t count,
                                 const std::function<Value(std::size_t)>& item) {
    Writer writer{levels};
    writer.object(object.members(), 0, [&](const reflect::Member& member) {
        if (member.key != key) return writer.write(member.value, 1);
        writer.sequence("[]", count, 1, true, [&](std::size_t i) { writer.write(item(i), 2); });
    });
    writer.out += '\n';
    return std::move(writer.out);
}

} // namespace orrery
