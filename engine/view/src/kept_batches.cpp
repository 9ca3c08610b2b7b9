#include "kept_batches.hpp"

#include <algorithm>
#include <span>

namespace orrery::view {

void KeptBatches::lend(std::vector<ModelBatch>& list) {
    first_ = list.size();
    for (std::size_t i = 0; i < batches.size(); ++i) {
        ModelBatch& batch = batches[i];
        if (batch.instances.empty()) continue;
        loans_.push_back({i, batch.model.get(), batch.instances.data(), batch.instances.size()});
        list.push_back(std::move(batch));
    }
}

void KeptBatches::take_back(std::vector<ModelBatch>& list) {
    if (loans_.empty()) return;
    const auto as_left = [](const Loan& loan, const ModelBatch& batch) {
        return batch.model.get() == loan.model && batch.instances.data() == loan.instances &&
               batch.instances.size() == loan.count;
    };
    if (first_ + loans_.size() <= list.size() &&
        std::ranges::equal(loans_, std::span(list).subspan(first_, loans_.size()), as_left)) {
        const auto first = list.begin() + static_cast<std::ptrdiff_t>(first_);
        auto next = first;
        for (const Loan& loan : loans_) batches[loan.batch] = std::move(*next++);
        list.erase(first, next);
    } else {
        batches.clear();
        dropped_ = true;
    }
    loans_.clear();
}

} // namespace orrery::view
