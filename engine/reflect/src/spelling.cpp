// Picks names out of __PRETTY_FUNCTION__, as GCC and Clang write it.
#include <orrery/reflect/type_of.hpp>

namespace orrery::reflect::detail {
namespace {

bool in_identifier(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80) != 0;
}

std::string_view last_identifier(std::string_view text) {
    while (!text.empty() && !in_identifier(text.back())) text.remove_suffix(1);
    std::size_t start = text.size();
    while (start > 0 && in_identifier(text[start - 1])) --start;
    return text.substr(start);
}

// "const char* f() [with T = Health]" gives "Health".
std::string_view argument(std::string_view signature) {
    const std::size_t start = signature.find("= ") + 2;
    return signature.substr(start, signature.rfind(']') - start);
}

} // namespace

Type blank_type(const char* spelling, Kind kind, std::size_t size, std::size_t alignment, bool trivial,
                const Lifecycle& lifecycle) {
    return {.name = std::string(argument(spelling)),
            .kind = kind,
            .size = size,
            .alignment = alignment,
            .trivial = trivial,
            .lifecycle = lifecycle};
}

void add_member(Type& owner, const char* spelling, const Type& type, const void* object, const void* member) {
    stored_field(owner, type, object, member, last_identifier(argument(spelling)));
}

// The argument is "{Mode::Walk, Mode::Run, (Mode)2}": a value without a name is spelt as a cast of its number.
void add_enumerators(Type& owner, const char* spelling, std::int64_t first) {
    const std::string_view list = argument(spelling);
    std::int64_t value = first;
    std::size_t start = 1;
    int depth = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const char c = list[i];
        depth += (c == '<' || c == '(' || c == '{') - (c == '>' || c == ')' || c == '}');
        if (!(c == ',' && depth == 1) && i + 1 != list.size()) continue;
        const std::string_view name = last_identifier(list.substr(start, i - start));
        if (!name.empty() && (name[0] < '0' || name[0] > '9')) name_enumerator(owner, name, value);
        start = i + 1;
        ++value;
    }
}

} // namespace orrery::reflect::detail
