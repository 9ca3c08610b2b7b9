#include "play/value_copies.hpp"

#include <orrery/reflect/hash.hpp>

#include <cstring>
#include <new>

namespace orrery::editor {
namespace {

std::vector<const void*> values_in(const World& world, const ComponentView& component,
                                   std::span<const Entity> entities) {
    std::vector<const void*> values;
    values.reserve(entities.size());
    for (const Entity entity : entities) values.push_back(component.in(world, entity));
    return values;
}

} // namespace

ValueCopies::Storage::Storage(const reflect::Type* of, std::size_t rows) : type(of), present(rows) {
    if (type) bytes = static_cast<std::byte*>(::operator new(rows * type->size, std::align_val_t(type->alignment)));
}

ValueCopies::Storage::~Storage() {
    if (!type) return;
    for (std::size_t row = 0; row < present.size() && !type->trivial; ++row)
        if (present[row]) type->destroy(bytes + row * type->size);
    ::operator delete(bytes, std::align_val_t(type->alignment));
}

ValueCopies::ValueCopies(const reflect::Type* type, std::span<const void* const> sources)
    : storage_(std::make_unique<Storage>(type, sources.size())) {
    for (std::size_t row = 0; row < sources.size(); ++row) {
        if (!sources[row]) continue;
        if (type && type->trivial)
            std::memcpy(storage_->bytes + row * type->size, sources[row], type->size);
        else if (type)
            type->copy(storage_->bytes + row * type->size, sources[row]);
        storage_->present[row] = true;
    }
}

ValueCopies::ValueCopies(const World& world, const ComponentView& component, std::span<const Entity> entities)
    : ValueCopies(component.type, values_in(world, component, entities)) {}

const void* ValueCopies::at(std::size_t row) const {
    if (!storage_->present[row]) return nullptr;
    return storage_->type ? storage_->bytes + row * storage_->type->size : static_cast<const void*>(storage_.get());
}

bool ValueCopies::differs(std::size_t row, const void* other) const {
    const void* const own = at(row);
    const reflect::Type* const type = storage_->type;
    if (!own || !other || !type) return !own != !other;
    if (type->trivial && std::memcmp(own, other, type->size) == 0) return false;
    return reflect::hash(*type, own) != reflect::hash(*type, other); // which padding does not sway
}

} // namespace orrery::editor
