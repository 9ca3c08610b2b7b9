#include "shared_library.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <elf.h>

#include <cstring>
#include <memory>

namespace orrery::scene {
namespace {

std::string last_failure() {
    constexpr std::string_view undefined = "undefined symbol: ";
    const char* const failure = dlerror();
    std::string text = failure ? failure : "the system gives no cause";
    const std::size_t at = text.rfind(undefined);
    if (at == std::string::npos) return text;
    const std::string symbol = text.substr(at + undefined.size());
    const std::unique_ptr<char, void (*)(void*)> readable(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    return "it uses " + std::string(readable ? readable.get() : symbol.c_str()) +
           ", which neither it, its dependencies nor this program defines";
}

} // namespace

// Linkers write the table of sections last.
bool is_whole_library(std::string_view bytes) {
    Elf64_Ehdr header;
    if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG)) return false;
    std::memcpy(&header, bytes.data(), sizeof header);
    return header.e_shoff <= bytes.size() &&
           std::size_t{header.e_shnum} * header.e_shentsize <= bytes.size() - header.e_shoff;
}

// It is never closed: its code and its types live on in worlds, in exceptions and in whatever else was handed them.
std::expected<void*, std::string> load_function(const std::filesystem::path& library, const std::string& name) {
    void* const handle = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    void* const function = handle ? dlsym(handle, name.c_str()) : nullptr;
    if (!function) return std::unexpected(last_failure());
    return function;
}

void* program_function(const char* name) {
    return dlsym(RTLD_DEFAULT, name);
}

} // namespace orrery::scene
