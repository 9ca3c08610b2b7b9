#include "source.hpp"

#include <orrery/assets/base64.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <format>

namespace orrery::gltf {
namespace {

namespace fs = std::filesystem;
using reflect::quote;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

std::string without_escapes(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t code = 0;
        const char* const digits = uri.data() + i + 1;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        text += escape ? static_cast<char>(code) : uri[i];
        if (escape) i += 2;
    }
    return text;
}

} // namespace

void Source::open(std::string bytes) {
    bytes_read_ = bytes.size();
    if (bytes.empty()) throw Fault{"the file is empty"};
    if (bytes.starts_with("version https://git-lfs"))
        throw Fault{"this is a Git LFS pointer, and not the model itself"};
    if (bytes.starts_with("glTF")) {
        glb_ = std::move(bytes);
        bytes = split_glb();
    } else if (!bytes.contains('{')) {
        throw Fault{"this is not a glTF or GLB model"};
    }

    Diagnostics errors;
    if (auto parsed = JsonDocument::parse(std::move(bytes), file_.string()))
        root_ = document_.emplace(std::move(*parsed)).read(errors);
    else
        errors.push_back(parsed.error());
    if (!errors.empty())
        throw Fault{
            std::format("{}: line {}, column {}: {}",
                        glb_.empty() ? "this is not a glTF or GLB model, or it is damaged" : "its JSON is damaged",
                        errors[0].line, errors[0].column, errors[0].message)};
    check_support();
    apply_schema(root_);
}

// A header of three words, and then chunks that each have a length and a type.
std::string Source::split_glb() {
    if (glb_.size() < 12) throw Fault{"the GLB file is cut off in its header"};
    if (const std::uint32_t version = word_at(glb_, 4); version != 2)
        throw Fault{std::format("the GLB file has version {}, and this engine reads 2", version)};
    const std::size_t length = word_at(glb_, 8);
    if (length > glb_.size())
        throw Fault{std::format("the GLB file is cut off: it has {} of its {} bytes", glb_.size(), length)};

    std::optional<std::string_view> json;
    for (std::size_t at = 12; at + 8 <= length && !glb_buffer_; at += 8 + std::size_t{word_at(glb_, at)}) {
        if (word_at(glb_, at) > length - at - 8) throw Fault{"the GLB file is damaged: a chunk runs past its end"};
        const std::string_view type(&glb_[at + 4], 4), content(glb_.data() + at + 8, word_at(glb_, at));
        if (at == 12 && type == "JSON") json = content;
        if (type == std::string_view("BIN\0", 4)) glb_buffer_ = content;
    }
    if (!json) throw Fault{"the GLB file is damaged: it does not begin with a JSON chunk"};
    // Some exporters pad it with zeros in place of spaces.
    return std::string(json->substr(0, json->find_last_not_of('\0') + 1));
}

// This comes before the schema, whose complaints about a file of another kind would only mislead.
void Source::check_support() {
    const Value& version = root_["asset"]["version"];
    if (!version.is_string()) throw Fault{"this is not a glTF model: it has no asset.version in quotes"};
    if (!version.string().starts_with("2"))
        throw Fault{"the model is glTF " + quote(version.string()) + ", and this engine reads 2.0", version.origin()};

    static constexpr std::string_view known[] = {"KHR_materials_emissive_strength", "KHR_materials_unlit",
                                                 "KHR_materials_pbrSpecularGlossiness", "KHR_mesh_quantization",
                                                 "KHR_texture_transform"};
    for (const Value& extension : items(root_["extensionsRequired"])) {
        if (!extension.is_string() || std::ranges::contains(known, extension.string())) continue;
        const std::string& name = extension.string();
        const Fault fault{"the model needs the extension " + quote(name) + ", which this engine lacks",
                          extension.origin()};
        if (!name.contains("_materials_") && !name.contains("_texture_") && !name.contains("_lights_"))
            throw Fault(fault);
        note({fault.message + "; it will look plainer", fault.origin});
    }
}

std::string_view Source::view(const Value& index) {
    const Value& entry = at("bufferViews", index);
    const std::string_view all = buffer(entry["buffer"]);
    const std::size_t offset = whole(entry["byteOffset"]), length = whole(entry["byteLength"]);
    if (offset + length > all.size())
        throw Fault{std::format("bufferViews[{}]: it ends at byte {} of a buffer of {}", whole(index), offset + length,
                                all.size()),
                    entry.origin()};
    return all.substr(offset, length);
}

std::string_view Source::buffer(const Value& index) {
    if (const auto known = buffers_.find(whole(index)); known != buffers_.end()) return known->second;
    const Value& entry = at("buffers", index);
    const Value& uri = entry["uri"];
    const std::string place = std::format("buffers[{}]", whole(index));
    const auto fault = [&](const std::string& cause) { return Fault{place + ": " + cause, entry.origin()}; };

    std::optional<std::string_view> bytes = uri.is_string() ? embedded(uri, place) : glb_buffer_;
    if (!bytes && !uri.is_string()) throw fault("it has no uri, and the file has no binary chunk");
    const std::string name = bytes ? "its data" : "the file " + quote(uri.string());
    if (!bytes) {
        std::error_code ignored;
        const fs::path file = locate(uri, place);
        if (file.empty()) throw fault(missing("file", uri));
        const auto [held, is_new] = files_.try_emplace(fs::canonical(file, ignored));
        if (is_new) {
            auto content = read_file(file);
            if (!content) throw fault(quote(uri.string()) + ": " + content.error().message);
            held->second = std::move(*content);
            bytes_read_ += held->second.size();
        }
        bytes = held->second;
    }
    if (const std::size_t length = whole(entry["byteLength"]); bytes->size() < length)
        throw fault(std::format("{} is cut off: it has {} of {} bytes", name, bytes->size(), length));
    return buffers_[whole(index)] = *bytes;
}

std::optional<std::string_view> Source::embedded(const Value& uri, std::string_view place) {
    const std::string_view text = uri.string();
    if (!text.starts_with("data:")) return std::nullopt;
    if (const auto known = decoded_.find(&uri); known != decoded_.end()) return known->second;
    const std::size_t comma = text.find(',');
    if (comma == text.npos || !text.substr(0, comma).ends_with(";base64"))
        throw Fault{std::format("{}: the data in its uri is not base64", place), uri.origin()};
    auto bytes = decode_base64(text.substr(comma + 1));
    if (!bytes) throw Fault{std::format("{}: in its uri, {}", place, bytes.error().message), uri.origin()};
    return decoded_[&uri] = std::move(*bytes);
}

fs::path Source::locate(const Value& uri, std::string_view place) const {
    if (uri.string().contains("://"))
        throw Fault{std::format("{}: {} is an address, and only files are read", place, quote(uri.string())),
                    uri.origin()};
    // Not every exporter escapes a percent sign. A pipe or a device might never end.
    std::error_code ignored;
    for (const std::string& spelling : {without_escapes(uri.string()), uri.string()}) {
        if (fs::path file = file_.parent_path() / portable_path(spelling);
            !spelling.contains('\0') && fs::is_regular_file(file, ignored))
            return file;
    }
    return {};
}

std::string Source::missing(std::string_view kind, const Value& uri) const {
    return std::format("there is no {} {} beside the model{}", kind, quote(uri.string()),
                       near_miss(file_.parent_path(), without_escapes(uri.string())));
}

// Accessors can share bytes, or have none, so a few lines could otherwise ask for any amount.
void Source::spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ > (std::size_t{512} << 20) + 128 * bytes_read_)
        throw Fault{"the model would take more memory than the limit of 512 MiB plus 128 times the size of its files"};
}

Diagnostic Source::describe(const Fault& fault, Severity severity) const {
    if (document_ && glb_.empty()) return document_->at(fault.origin, severity, fault.message);
    return {.severity = severity, .file = file_.string(), .message = fault.message};
}

} // namespace orrery::gltf
