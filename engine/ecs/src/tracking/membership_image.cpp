// A tracked set in an image of its world.
#include "tracking/membership.hpp"

#include <orrery/ecs/detail/world_image.hpp>

namespace orrery::detail {

void Membership::save(LogImage& image) {
    WriteLog::save(image);
    image.members = members_;
    image.filter_is_new = filter_is_new_ || !filter_.passes_all();
    leaving_->save(image);
}

void Membership::before_restore() {
    forget();
    clear_reports();
    all_is_current_ = false;
    if (!is_saved()) {
        // Those that are still there afterwards have then stopped matching and begun again.
        each_member([this](Entity entity) { depart(entity); });
        return;
    }
    members_.clear();
    size_ = 0;
    departed_.assign(departed_.size(), false);
    leaving_->clear();
}

void Membership::after_restore(const LogImage* image, bool foreign) {
    WriteLog::after_restore(image, foreign);
    if (image) {
        // The filter is code, and need not be the one that these members passed.
        filter_is_new_ = foreign || image->filter_is_new || !filter_.passes_all();
        leaving_->restore(*image);
        members_ = image->members;
        for (std::uint32_t word = 0; word < members_.size(); ++word) {
            for (std::uint64_t bits = foreign ? members_[word] : 0; bits != 0; bits &= bits - 1) {
                const int bit = std::countr_zero(bits);
                if (!query.has_components(database()->entity_at(word * 64 + bit)))
                    members_[word] ^= std::uint64_t{1} << bit;
            }
            size_ += std::popcount(members_[word]);
        }
    }
    for (std::uint32_t row = 0; row < leaving_->size(); ++row) {
        note_departure(leaving_->entity(row).index(), row);
        mark(leaving_->entity(row));
    }
}

} // namespace orrery::detail
