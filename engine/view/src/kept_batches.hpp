#pragma once

#include <orrery/view/frame_packet.hpp>

#include <utility>

namespace orrery::view {

/// Batches that last from frame to frame, and are lent to each packet so that no instance is copied.
class KeptBatches {
public:
    /// While they are lent, these are empty shells.
    std::vector<ModelBatch> batches;

    /// Moves those that have instances to the end of `list`.
    void lend(std::vector<ModelBatch>& list);
    /// Takes them out of `list` again, if they are lent. If they are not there as they were left, all are dropped.
    void take_back(std::vector<ModelBatch>& list);
    /// Whether they were dropped since this was last asked.
    bool were_dropped() { return std::exchange(dropped_, false); }

private:
    struct Loan {
        std::size_t batch;
        const Model* model;
        const Instance* instances;
        std::size_t count;
    };

    std::vector<Loan> loans_;
    std::size_t first_ = 0;
    bool dropped_ = false;
};

/// A resource.
struct Kept {
    KeptBatches models;
    KeptBatches wireframes;
};

} // namespace orrery::view
