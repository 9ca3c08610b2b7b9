// Reading a model has three steps. A Source opens the file and checks each value (source.cpp, schema.cpp). A plain copy
// is made of what the default scene needs (plain_copy.cpp). assimp imports that copy (import.cpp, materials.cpp).
#pragma once

#include <orrery/scene/json.hpp>

#include <map>
#include <span>

namespace orrery::gltf {

using reflect::Value;

/// Thrown when a model cannot be read.
struct Fault {
    std::string message;
    std::uint32_t origin = 0;
};

/// An index or a size that the schema has passed.
inline std::size_t whole(const Value& value, std::size_t absent = 0) {
    return value.to_unsigned().value_or(absent);
}
/// The items of a list that may be absent.
inline std::span<const Value> items(const Value& list) {
    return list.is_list() ? std::span(list.items()) : std::span<const Value>();
}

/// Refuses a value of the wrong type and an index that leads nowhere, and drops each key that the engine has no use
/// for.
void apply_schema(Value& root);

/// A glTF or GLB file, and the files that it names.
class Source {
public:
    Source(std::filesystem::path file, Diagnostics& problems) : file_(std::move(file)), problems_(problems) {}

    void open(std::string bytes);
    const Value& root() const { return root_; }
    /// The item of a top-level list that an index leads to.
    const Value& at(std::string_view list, const Value& index) const { return root_[list].items()[whole(index)]; }

    /// The bytes of a buffer view. Like those of `embedded`, they last as long as this does.
    std::string_view view(const Value& index);
    /// The bytes in a `data:` URI; none for any other.
    std::optional<std::string_view> embedded(const Value& uri, std::string_view place);
    /// The file that a URI names, from the model's folder; empty if there is none.
    std::filesystem::path locate(const Value& uri, std::string_view place) const;
    /// Says that `locate` gave nothing.
    std::string missing(std::string_view kind, const Value& uri) const;

    /// Accounts for memory that is about to be used, and refuses what is out of all proportion to the files' size.
    void spend(std::size_t bytes);

    Diagnostic describe(const Fault& fault, Severity severity = Severity::Error) const;
    /// Reports what the model can do without.
    void note(const Fault& fault, Severity severity = Severity::Warning) {
        problems_.push_back(describe(fault, severity));
    }

private:
    std::string split_glb();
    void check_support();
    std::string_view buffer(const Value& index);

    std::filesystem::path file_;
    Diagnostics& problems_;
    std::string glb_;
    std::optional<std::string_view> glb_buffer_;
    std::optional<JsonDocument> document_;
    Value root_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<const Value*, std::string> decoded_;
    std::map<std::filesystem::path, std::string> files_;
    std::size_t bytes_read_ = 0, spent_ = 0;
};

} // namespace orrery::gltf
