// A document's edits and their history. Its files are in document_files.cpp.
#include "document/document.hpp"

#include "document/outline.hpp"
#include "document/references.hpp"
#include "document/undo_stack.hpp"

#include <cassert>
#include <utility>

namespace orrery::editor {

Document::Document(const std::filesystem::path& path) : outline_(std::make_unique<Outline>()) {
    locate(path);
    reload();
}

Document::~Document() = default;

void Document::restart() {
    history_ = std::make_unique<UndoStack>();
    depth_ = 0;
    if (catalog_) link_references(contents_, *catalog_);
    changes_ = {.everything = true, .project = true};
    touch(true);
}

bool Document::modified() const {
    return !history_->at_saved();
}

std::span<const NodeId> Document::children(NodeId parent) const {
    return outline_->children(contents_, parent);
}

Document::Changes Document::take_changes() {
    return std::exchange(changes_, {});
}

void Document::use_catalog(const Catalog& catalog) {
    catalog_ = &catalog;
    link_references(contents_, catalog);
    ++revision_;
}

void Document::touch(bool structure) {
    ++revision_;
    if (!structure) return;
    ++outline_revision_;
    changes_.structure = true;
    outline_->forget();
}

void Document::begin(std::string_view label) {
    if (depth_++ == 0) history_->open.label = label;
}

void Document::end() {
    if (depth_ == 0) return;
    if (--depth_ != 0) return;
    if (Step step = history_->close(contents_); !step.empty()) history_->push(std::move(step));
}

void Document::end_all() {
    while (in_step()) end();
}

void Document::cancel() {
    depth_ = 0;
    apply(history_->close(contents_), false);
}

void Document::store(NodeId id, std::shared_ptr<const Node> node) {
    std::shared_ptr<const Node>& slot = contents_.nodes[static_cast<std::size_t>(id)];
    touch(!slot || !node || slot->parent != node->parent);
    if (slot && node && slot->name() != node->name()) ++outline_revision_;
    slot = std::move(node);
    changes_.nodes.push_back(id);
}

void Document::put(NodeId id, std::shared_ptr<const Node> node) {
    assert(in_step());
    history_->open.nodes.try_emplace(id, contents_.nodes[static_cast<std::size_t>(id)]);
    store(id, std::move(node));
}

NodeId Document::add(Node node) {
    const auto id = static_cast<NodeId>(contents_.nodes.size());
    contents_.nodes.emplace_back();
    replace(id, std::move(node));
    return id;
}

void Document::replace(NodeId id, Node node) {
    put(id, std::make_shared<const Node>(std::move(node)));
}

void Document::erase(NodeId id) {
    put(id, nullptr);
}

void Document::set_order(std::vector<NodeId> order) {
    assert(in_step());
    if (!history_->open.order) history_->open.order.emplace(std::move(contents_.order));
    contents_.order = std::move(order);
    touch(true);
}

void Document::set_header(Value header) {
    assert(in_step());
    if (!history_->open.header) history_->open.header.emplace(std::move(contents_.header));
    contents_.header = std::move(header);
    touch(false);
}

void Document::set_project(Value project) {
    assert(in_step());
    if (!history_->open.project) history_->open.project.emplace(std::move(contents_.project));
    contents_.project = std::move(project);
    if (project_file_.empty() && !file_.empty()) project_file_ = file_.parent_path() / "project.json";
    changes_.project = true;
    touch(false);
}

std::vector<NodeId> Document::apply(const Step& step, bool forwards) {
    std::vector<NodeId> changed;
    for (const auto& [id, change] : step.nodes) {
        store(id, change.result(forwards));
        if (find(id)) changed.push_back(id);
    }
    if (step.order) {
        const auto start = contents_.order.begin() + static_cast<std::ptrdiff_t>(step.order_start);
        const auto gap = contents_.order.erase(start, start + std::ssize(step.order->result(!forwards)));
        contents_.order.insert_range(gap, step.order->result(forwards));
    }
    if (step.header) contents_.header = step.header->result(forwards);
    if (step.project) contents_.project = step.project->result(forwards);
    changes_.project = changes_.project || step.project;
    touch(step.order.has_value());
    return changed;
}

std::string_view Document::undo_label() const {
    return history_->to_undo() ? history_->to_undo()->label : std::string_view();
}

std::string_view Document::redo_label() const {
    return history_->to_redo() ? history_->to_redo()->label : std::string_view();
}

std::vector<NodeId> Document::undo() {
    end_all();
    const Step* const step = history_->to_undo();
    if (!step) return {};
    history_->step_back();
    return apply(*step, false);
}

std::vector<NodeId> Document::redo() {
    end_all();
    const Step* const step = history_->to_redo();
    if (!step) return {};
    history_->step_forward();
    return apply(*step, true);
}

} // namespace orrery::editor
