#include "context.hpp"

#include "document/preview.hpp"
#include "document/recovery.hpp"
#include "play/play_session.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace orrery::editor {

Context::Context(void (*game)(App&), const std::filesystem::path& path, std::filesystem::path recovery_folder)
    : game_(game), recovery_folder_(std::move(recovery_folder)), play_(std::make_unique<PlaySession>()) {
    start_with(path);
}

Context::~Context() {
    keep_safe();
}

void Context::start_with(const std::filesystem::path& path) {
    auto document = std::make_unique<Document>(path);
    auto preview = std::make_unique<Preview>(*document, game_);
    if (preview_) generation_ += preview_->generation() + preview_->revision() + document_->revision();
    document_ = std::move(document);
    preview_ = std::move(preview);
    recovery_.reset(); // it may hold the place of this very file
    recovery_ = std::make_unique<Recovery>(recovery_folder_, *document_);
    selection_.clear();
    told_of_disk_ = false;
}

bool Context::update() {
    const std::uint64_t logged = console_.revision(), selected = selection_.revision();
    const bool reread = follow_disk();
    recovery_->follow(*document_); // before the preview runs a game's code on the edit
    const bool changed = preview_->update(*document_);
    console_.collect([this](std::string_view text) { return subject_of(text); });
    // A node stays selected when the game despawns it, as it is back after a rewind or a stop.
    if (changed || (played_ && !has_game()))
        selection_.remove_if([this](Handle handle) { return !preview_->instance().entity_of(handle); });
    if (!has_game() && !play_->has_work()) played_.reset();
    return reread || changed || logged != console_.revision() || selected != selection_.revision();
}

bool Context::follow_disk() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_ || has_game()) return false;
    next_look_ = now + std::chrono::milliseconds(400);
    if (!document_->changed_on_disk()) return told_of_disk_ = false;
    if (document_->catch_up())
        console_.add(log::Level::Info, "Another program changed the project, so it was read again.");
    if (!document_->changed_on_disk()) return true;
    if (!document_->modified()) {
        console_.add(log::Level::Info, "Another program changed the files, so they were read again.");
        document_->reload();
        return true;
    }
    if (std::exchange(told_of_disk_, true)) return false;
    console_.add(log::Level::Warning, "Another program changed the files. Save to replace its changes with yours, or "
                                      "revert to take them and drop yours.");
    return true;
}

void Context::open(const std::filesystem::path& path) {
    play_->stop();
    if (!recovery_->offered()) recovery_->discard();
    start_with(path);
}

bool Context::report(const std::expected<void, Diagnostic>& done) {
    if (!done) console_.add(log::Level::Error, done.error().text());
    return done.has_value();
}

bool Context::save(Document::Overwrite overwrite) {
    if (!report(document_->save(overwrite))) return false;
    recovery_->write_now(*document_);
    return true;
}

bool Context::save_as(const std::filesystem::path& file) {
    if (!report(document_->save_as(file))) return false;
    recovery_->write_now(*document_);
    // What a crash left of the file that was just replaced is of no more use.
    recovery_.reset();
    recovery_ = std::make_unique<Recovery>(recovery_folder_, *document_);
    recovery_->discard();
    return true;
}

void Context::revert() {
    play_->stop();
    document_->reload();
    selection_.clear();
    preview_->update(*document_);
}

void Context::refresh() {
    keep_safe();
    preview_->rebuild(*document_);
}

bool Context::can_recover() const {
    return recovery_->offered();
}

void Context::recover() {
    if (!report(recovery_->restore(*document_))) return;
    selection_.clear();
    preview_->update(*document_);
}

void Context::discard_recovery() {
    recovery_->discard();
}

void Context::keep_safe() {
    recovery_->write_now(*document_);
}

void Context::abandon() {
    if (!recovery_->offered()) recovery_->discard();
    recovery_ = std::make_unique<Recovery>(std::filesystem::path(), *document_);
}

bool Context::has_game() const {
    return play_->active();
}

const App& Context::shown() const {
    return play_->app() ? *play_->app() : preview_->instance().app();
}

const Instance& Context::bindings() const {
    return play_->app() && played_ ? *played_ : preview_->instance();
}

App& Context::app() {
    return play_->app() ? *play_->app() : preview_->instance().app();
}

std::uint64_t Context::app_generation() const {
    return play_->app() ? 2 * play_->serial() + 1 : 2 * (generation_ + preview_->generation());
}

std::uint64_t Context::revision() const {
    const std::uint64_t sum = generation_ + document_->revision() + preview_->revision() + play_->revision();
    return 2 * sum + (play_->app() != nullptr);
}

Entity Context::entity_of(Handle handle) const {
    const Entity entity = handle.spawned && play_->app() ? handle.spawned : bindings().entity_of(handle);
    return shown().world().alive(entity) ? entity : Entity();
}

Handle Context::handle_of(Entity entity) const {
    const World& world = shown().world();
    for (; world.alive(entity); entity = world.parent(entity)) {
        if (const Handle known = bindings().handle_of(entity)) return known;
        if (play_->app()) return {.spawned = entity};
    }
    return {};
}

std::string Context::label_of(Handle handle) const {
    const Entity entity = entity_of(handle);
    std::string_view name = entity ? shown().world().name(entity) : std::string_view();
    const Node* const node = handle.is_node() ? document_->find(handle.node) : nullptr;
    if (node && !node->name().empty() && (name.empty() || !has_game())) name = node->name();
    if (!name.empty()) return std::string(name);
    if (has_game() || !handle.is_node()) return std::format("entity {}", entity.bits());
    return std::format("unnamed {}", static_cast<std::uint32_t>(handle.node));
}

const std::vector<Message>& Context::problems() const {
    return preview_->instance().problems();
}

// The engine's messages name an entity as Store::describe does: `'Boat' (entity 12)`, or `entity 12`.
Handle Context::subject_of(std::string_view message) const {
    constexpr std::string_view word = "entity ";
    for (std::size_t at = message.find(word); at != message.npos; at = message.find(word, at + 1)) {
        std::uint64_t bits = 0;
        if (std::from_chars(message.data() + at + word.size(), message.data() + message.size(), bits).ec == std::errc())
            return handle_of(Entity::from_bits(bits));
    }
    return {};
}

bool Context::start_playing(bool paused) {
    document_->end_all();
    keep_safe();
    auto game = std::make_unique<Instance>(*document_, game_);
    if (!game->load(*document_) || game->failed()) {
        for (const Message& problem : game->problems())
            if (problem.level == log::Level::Error) console_.add(problem.level, problem.text, problem.about);
        console_.add(log::Level::Error, "The game cannot start until those errors are mended.");
        return false;
    }
    // Files may have changed since the preview read them.
    for (const Message& problem : game->problems())
        if (!problem.about && !std::ranges::contains(problems(), problem.text, &Message::text))
            console_.add(problem.level, problem.text);
    play_->start(game->release(), paused);
    played_ = std::move(game);
    return true;
}

} // namespace orrery::editor
