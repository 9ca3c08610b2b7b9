#include "authors.hpp"

namespace orrery::scripting {

void Authors::sign(const std::string& file, Entity entity) {
    if (changes_.empty())
        first_ = {file, entity};
    else
        world_.database().deferred().call([this, author = Author{file, entity}](World&) { switch_to(author); });
}

void Authors::carry_on() {
    if (part_) sign(current_.file, current_.entity);
}

void Authors::switch_to(Author author) {
    part_.reset();
    current_ = std::move(author);
    if (!current_.file.empty()) part_.emplace(world_, current_.file, current_.entity);
}

// What the changes queue in turn is applied in a further round, which the last note of this one begins.
void Authors::begin_round() {
    if (changes_.empty()) return;
    switch_to(std::exchange(first_, {}));
    const Deferral::Hold held(changes_);
    world_.database().deferred().call([this](World&) { begin_round(); });
}

void Authors::apply() {
    if (applying_ || !world_.database().direct()) return;
    const auto finish = [this] {
        part_.reset();
        applying_ = false;
    };
    applying_ = true;
    try {
        if (is_probed(world_)) begin_round();
        changes_.apply();
    } catch (...) {
        finish();
        throw;
    }
    finish();
}

} // namespace orrery::scripting
