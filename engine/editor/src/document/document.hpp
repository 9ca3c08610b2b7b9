#pragma once

#include "document/contents.hpp"

#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <span>

namespace orrery {
class Catalog;
}

namespace orrery::editor {

class Outline;
class SourceFile;
class UndoStack;
struct Step;

/// The files of a document as they would be saved. A copy is cheap, and may be turned into text on another thread.
struct Draft {
    Contents contents;
    std::shared_ptr<const SourceFile> scene, project;

    /// UTF-8 or UTF-16, as the file was. What was not edited keeps its bytes.
    std::string scene_bytes() const;
    /// Empty without a project.
    std::string project_bytes() const;
};

/// A scene or a prefab that is being edited, with its project and the history of the edits.
class Document {
public:
    /// What has changed since `take_changes` was last called.
    struct Changes {
        std::vector<NodeId> nodes;
        /// A node came, went or moved, or the whole was read again.
        bool structure = false;
        bool everything = false;
        bool project = false;
    };

    /// Opens a project's folder or file, a scene or a prefab. A path that does not exist starts a new scene if it has
    /// an extension, and else a new project; an empty one starts a scene without a file. Nothing is written yet.
    explicit Document(const std::filesystem::path& path = {});
    ~Document();

    // Files

    /// Empty for a scene that has none yet.
    const std::filesystem::path& file() const { return file_; }
    /// Empty without a project.
    const std::filesystem::path& project_file() const { return project_file_; }
    AssetRoot root() const;
    /// Why the scene's file could not be read as one. It is then shown empty, and takes no edits: see `reload`.
    const Diagnostics& unreadable() const { return unreadable_; }
    /// The same for the project's file.
    const Diagnostics& project_unreadable() const { return project_unreadable_; }
    /// Whether there are edits that are not saved.
    bool modified() const;
    /// Whether another program has changed one of the files since it was read or saved. Costs two `stat` calls.
    bool changed_on_disk() const;
    /// Takes in those of such changes that cost neither an edit nor the history: a scene that was written again as it
    /// was, and a project that has not been edited here. True if the project was read again.
    bool catch_up();

    enum class Overwrite : bool { No, Yes };
    /// Writes the files that differ. Without Overwrite::Yes it refuses to replace what another program has changed.
    [[nodiscard]] std::expected<void, Diagnostic> save(Overwrite overwrite = Overwrite::No);
    /// Edits of a project that cannot be saved go into a new one beside `file`, if that lies in none.
    [[nodiscard]] std::expected<void, Diagnostic> save_as(const std::filesystem::path& file);
    /// Reads the files again, dropping the edits and their history.
    void reload();
    /// Takes the bytes of a draft in the place of what was read, as unsaved work. A file that was written after
    /// the draft counts as changed by another program.
    [[nodiscard]] std::expected<void, Diagnostic> adopt(std::string scene_bytes, std::string project_bytes,
                                                        std::filesystem::file_time_type drafted);
    Draft draft() const;

    // Reading

    const Contents& contents() const { return contents_; }
    /// Null for one that is not there. Good until the next edit.
    const Node* find(NodeId id) const { return contents_.find(id); }
    /// In order; those of None are the roots. The first call after a change of structure is linear in the scene.
    std::span<const NodeId> children(NodeId parent) const;
    /// Grows with every change, and the second with those to names, parents and order.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t outline_revision() const { return outline_revision_; }
    Changes take_changes();

    // Writing. The edits that people make are in edits.hpp; these are what they are made of.

    /// Says which fields are references, so that they follow their targets. The catalog must outlive its use here.
    void use_catalog(const Catalog& catalog);
    const Catalog* catalog() const { return catalog_; }

    /// All that is changed until the matching `end` is one step of the history, named by the outermost `begin`.
    void begin(std::string_view label);
    void end();
    /// Ends every `begin`, and keeps what was changed.
    void end_all();
    /// Ends every `begin`, and takes back what was changed since the first.
    void cancel();
    bool in_step() const { return depth_ != 0; }

    /// Gives an id to a node that `set_order` must then place.
    NodeId add(Node node);
    void replace(NodeId id, Node node);
    /// `set_order` must then leave it out.
    void erase(NodeId id);
    void set_order(std::vector<NodeId> order);
    void set_header(Value header);
    /// A document without a project gets one, in the folder of its scene.
    void set_project(Value project);

    /// Empty if there is nothing to undo, or to redo.
    std::string_view undo_label() const;
    std::string_view redo_label() const;
    /// Each gives the nodes that it changed or brought back. A step that is still open is ended first.
    std::vector<NodeId> undo();
    std::vector<NodeId> redo();

private:
    struct Stamp {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;
        bool exists = false;

        static Stamp of(const std::filesystem::path& file);
        bool operator==(const Stamp&) const = default;
    };

    void locate(const std::filesystem::path& path);
    void read_project();
    void read_scene();
    void restart();
    void put(NodeId id, std::shared_ptr<const Node> node);
    void store(NodeId id, std::shared_ptr<const Node> node);
    std::vector<NodeId> apply(const Step& step, bool forwards);
    void touch(bool structure);

    std::filesystem::path file_, project_file_;
    Stamp stamp_, project_stamp_;
    std::shared_ptr<const SourceFile> source_, project_source_;
    /// As the project's file has it now.
    Value saved_project_;
    Diagnostics unreadable_, project_unreadable_;
    Contents contents_;
    const Catalog* catalog_ = nullptr;
    std::unique_ptr<UndoStack> history_;
    std::unique_ptr<Outline> outline_;
    Changes changes_;
    int depth_ = 0;
    std::uint64_t revision_ = 0, outline_revision_ = 0;
};

/// Document::begin and `end` for a scope.
class OneStep {
public:
    OneStep(Document& document, std::string_view label) : document_(document) { document.begin(label); }
    OneStep(const OneStep&) = delete;
    ~OneStep() { document_.end(); }

private:
    Document& document_;
};

} // namespace orrery::editor
