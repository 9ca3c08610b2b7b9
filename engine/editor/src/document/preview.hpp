#pragma once

#include "document/instance.hpp"

namespace orrery::editor {

/// An App that shows a document as it is being edited. It runs no frames. Where the document has errors, it holds what
/// can be read of it.
class Preview {
public:
    /// Up to this many entities, a change of structure loads the scene again, which gives the very order of drawing and
    /// the very problems that a run would have. Above it only the changed entities are touched.
    static constexpr std::size_t reloaded_up_to = 3000;

    Preview(Document& document, Module game);

    /// Catches up with the document's changes. False if there were none.
    bool update(Document& document);
    /// Starts again with a new App, which reads assets and packages afresh.
    void rebuild(Document& document);

    Instance& instance() { return *instance_; }
    const Instance& instance() const { return *instance_; }
    /// Grows with each new App, and the second with each change to the world.
    std::uint64_t generation() const { return generation_; }
    std::uint64_t revision() const { return revision_; }

private:
    World& world() { return instance_->app().world(); }
    void reload(const Document& document);
    void mirror(const Document& document, std::span<const NodeId> nodes, bool reports);
    void spawn(NodeId id, const Node& node);
    void set_components(NodeId id, const Node* before, const Node& node, bool reports);
    void show();

    Module game_;
    std::unique_ptr<Instance> instance_;
    /// What the world stands for.
    Contents mirrored_;
    /// Put off while a drag lasts.
    bool owes_reload_ = false;
    bool owes_rebuild_ = false;
    std::uint64_t generation_ = 0, revision_ = 0;
};

} // namespace orrery::editor
