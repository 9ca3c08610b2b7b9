#pragma once

#include "console.hpp"

#include <orrery/app/app.hpp>
#include <orrery/scene/project.hpp>

#include <unordered_map>

namespace orrery::editor {

class Document;

/// An App with a document loaded into it, and which of its entities is which node.
class Instance {
public:
    /// Imports `game`, and registers the project's packages and components. It has no entities yet.
    Instance(const Document& document, Module game);

    App& app() { return *app_; }
    const App& app() const { return *app_; }
    /// Gives up the App. Entities and handles can still be looked up.
    std::unique_ptr<App> release() { return std::move(app_); }
    /// Adds the document's entities, as a run of the saved files would. After an error it adds none.
    bool load(const Document& document);
    /// Those of the project, and then those of the last load.
    const std::vector<Message>& problems() const { return problems_; }
    /// Whether one of them is an error.
    bool failed() const;

    /// Null if there is none. The entity may have been despawned since.
    Entity entity_of(Handle handle) const;
    /// Null for an entity that the load did not bring.
    Handle handle_of(Entity entity) const;

    /// The entities that the node's prefab brought, in reading order.
    std::span<const Entity> parts(NodeId node) const;

private:
    friend class Preview;

    void read_project(const Document& document);
    void report(const Diagnostics& diagnostics, const Document& document, const JsonDocument& scene);
    void bind(NodeId node, Entity entity);
    void bind_parts(NodeId node);
    void unbind(NodeId node);

    std::unique_ptr<App> app_;
    std::optional<Project> project_;
    std::vector<Message> problems_;
    std::size_t project_problems_ = 0;
    std::vector<Entity> by_node_;
    std::unordered_map<NodeId, std::vector<Entity>> parts_;
    std::unordered_map<Entity, Handle> handles_;
};

} // namespace orrery::editor
