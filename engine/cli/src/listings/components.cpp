// The component reference, as text and as Markdown.
#include "listings/listings.hpp"
#include "listings/own_form.hpp"

#include <orrery/reflect.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::cli {
namespace {

using reflect::Kind;
using reflect::printable;
using reflect::Type;

struct Row {
    std::string name, type, initial, notes;
};

bool shows_fields(const Type& type) {
    return type.kind == Kind::Struct && !type.transparent && !type.is_choice && !has_own_form(type);
}

std::string type_words(const Type& type, int depth = 0) {
    // Only a transparent struct that holds a list of itself goes this deep.
    if (depth == 8) return "the same";
    if (type.is_choice) return "an object with one of the keys below";
    if (has_own_form(type)) return type.doc.empty() ? "any value" : type.doc;
    const auto element = [&] { return type_words(type.element(), depth + 1); };
    switch (type.kind) {
    case Kind::Bool: return "true or false";
    case Kind::Integer: return "whole number";
    case Kind::Float: return "number";
    case Kind::String: return "text";
    case Kind::Struct: return type.transparent ? type_words(*type.fields[0].type, depth + 1) : "object";
    case Kind::List: return "list of " + element();
    case Kind::Array: return std::to_string(type.count) + " × " + element();
    case Kind::Optional: return element() + " or null";
    case Kind::Map: return element() + " by name";
    case Kind::Entity: return "entity";
    case Kind::Vector: return type.count == 3 ? "2 or 3 numbers" : std::to_string(type.count) + " numbers";
    case Kind::Quaternion: return "angle or quaternion";
    case Kind::Any:
    case Kind::Opaque: return "any value";
    case Kind::Enum: break;
    }
    std::string names;
    for (const reflect::Enumerator& each : type.enumerators) names += (names.empty() ? "" : " or ") + each.name;
    return names;
}

std::string notes(const Type& owner, const reflect::Field& field) {
    std::string text = field.doc;
    const auto add = [&](const std::string& sentence) { text += (text.empty() ? "" : " ") + sentence; };
    if (std::isfinite(field.range.min)) add("At least " + reflect::number_text(field.range.min) + ".");
    if (std::isfinite(field.range.max)) add("At most " + reflect::number_text(field.range.max) + ".");
    // A type with a dump of its own also reads what its fields cannot set.
    if (field.role == reflect::Role::Reported || (field.get && !field.set && !owner.dump)) add("Reported.");
    return text;
}

// A struct inside a field adds rows such as `outline.width` and `clips.*.fps`.
void add_rows(const Type& type, const reflect::Value& defaults, const std::string& prefix,
              std::vector<const Type*>& open, std::vector<Row>& rows) {
    if (std::ranges::contains(open, &type) || (has_own_form(type) && !type.is_choice)) return;
    open.push_back(&type);
    if (type.transparent) {
        add_rows(*type.fields[0].type, defaults, prefix, open, rows);
    } else if (type.element) {
        const char* const step = type.kind == Kind::Map ? ".*" : type.kind == Kind::Optional ? "" : "[]";
        const reflect::Object blank(type.element());
        add_rows(type.element(), reflect::Encoder().write(type.element(), blank.data()), prefix + step, open, rows);
    } else {
        for (const reflect::Field& field : type.fields) {
            if (!field.is_shown()) continue;
            const std::string name = prefix + (prefix.empty() ? "" : ".") + field.name;
            const std::string initial = shows_fields(*field.type) ? "" : to_json(defaults[field.name], 0);
            rows.push_back({name, type_words(*field.type), initial, notes(type, field)});
            const reflect::Value inner =
                type.is_choice ? reflect::Encoder().write(*field.type, reflect::Object(*field.type).data())
                               : defaults[field.name];
            add_rows(*field.type, inner, name, open, rows);
        }
    }
    open.pop_back();
}

struct Section {
    std::string category, key, doc;
    std::vector<Row> rows;
};

/// By category, in the order in which each first appears.
std::vector<Section> sections(const App& app) {
    std::vector<Section> all;
    for (const ComponentEntry& entry : app.catalog().components()) {
        if (entry.visibility != Visibility::Public) continue;
        const Type& type = *entry.type;
        const std::string unsorted = entry.package.empty() ? "Custom" : entry.package;
        Section section{type.category.empty() ? unsorted : type.category, entry.key, type.doc};
        const auto add = [&](const std::string& sentence) {
            section.doc += (section.doc.empty() ? "" : " ") + sentence;
        };
        if (!entry.package.empty()) add("It is from the package " + entry.package + ".");
        if (!shows_fields(type)) add("Written as: " + type_words(type) + ".");
        if (type.derived) add("The engine works it out, so scene files do not hold it.");
        const TypeInfo& info = app.world().component_info(entry.id);
        if (!info.owner.empty()) add("Its owner is the system " + std::string(info.owner) + ".");
        if (info.immutable) add("It is immutable, and can only be replaced whole.");
        std::vector<const Type*> open;
        add_rows(type, reflect::Encoder().write(type, reflect::Object(type).data()), "", open, section.rows);

        const auto last = std::ranges::find(all.rbegin(), all.rend(), section.category, &Section::category);
        all.insert(last == all.rend() ? all.end() : last.base(), std::move(section));
    }
    return all;
}

std::string markdown_text(std::string_view text) {
    std::string out;
    const std::string plain = printable(text);
    const std::size_t first_mark = plain.find_first_not_of(" 0123456789");
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const bool starts_block = i == first_mark && std::string_view("-+=.)").contains(plain[i]);
        if (starts_block || std::string_view("\\`*_[]<>|#&~$").contains(plain[i])) out += '\\';
        out += plain[i];
    }
    return out;
}

// A backtick or a bar would end a code span or its cell.
std::string markdown_code(std::string_view text) {
    return text.empty() || text.find_first_of("`|") != std::string_view::npos ? markdown_text(text)
                                                                              : '`' + printable(text) + '`';
}

} // namespace

std::string components_text(const App& app) {
    std::string out;
    for (const Section& section : sections(app)) {
        out += (out.empty() ? "" : "\n") + printable(section.key + " (" + section.category + ")") + '\n';
        if (!section.doc.empty()) out += "  " + printable(section.doc) + '\n';
        for (const Row& row : section.rows) {
            out +=
                "  " + printable(row.name + ": " + row.type + (row.initial.empty() ? "" : " = " + row.initial)) + '\n';
            if (!row.notes.empty()) out += "      " + printable(row.notes) + '\n';
        }
    }
    return out;
}

std::string components_markdown(const App& app) {
    std::string out = "# Components\n\n"
                      "`orrery components --markdown` writes this page from the components' declarations.\n"
                      "A field that is missing or null takes its default. A reported field is written by a system.\n";
    std::string category;
    for (const Section& section : sections(app)) {
        if (section.category != category) out += "\n## " + markdown_text(category = section.category) + '\n';
        out += "\n### " + markdown_code(section.key) + '\n';
        if (!section.doc.empty()) out += '\n' + markdown_text(section.doc) + '\n';
        if (!section.rows.empty()) out += "\n| Field | Type | Default | Meaning |\n| --- | --- | --- | --- |\n";
        for (const Row& row : section.rows)
            out += "| " + markdown_code(row.name) + " | " + markdown_text(row.type) + " | " +
                   markdown_code(row.initial) + " | " + markdown_text(row.notes) + " |\n";
    }
    return out;
}

} // namespace orrery::cli
