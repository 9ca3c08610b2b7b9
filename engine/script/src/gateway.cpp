#include "gateway.hpp"

#include "complaints.hpp"

#include <orrery/app/log.hpp>

namespace orrery::scripting {
namespace {

using reflect::Value;

// In commands, for what takes far longer than most do.
constexpr std::uint64_t cost_of_failure = 20;
constexpr std::uint64_t cost_of_printing = 20;
constexpr std::size_t bytes_a_command = 64;

std::size_t bytes_in(const Value& value) {
    std::size_t bytes = sizeof(Value);
    if (value.is_string()) bytes += value.string().size();
    if (value.is_list())
        for (const Value& item : value.items()) bytes += bytes_in(item);
    if (value.is_object())
        for (const auto& [key, member] : value.members()) bytes += key.size() + bytes_in(member);
    return bytes;
}

} // namespace

Gateway::Gateway(App& app, Library& library, std::function<void(Entity, const Fault&)> on_fault)
    : Host(app),
      library_(library),
      on_fault_(std::move(on_fault)),
      changes_(app.world()),
      authors_(app.world(), changes_) {}

Deferral::Hold Gateway::hold() {
    if (const ScriptLimits* const limits = call_.world().try_resource<ScriptLimits>()) limits_ = *limits;
    probed_ = is_probed(call_.world());
    return Deferral::Hold(changes_);
}

void Gateway::apply_changes() {
    try {
        authors_.apply();
    } catch (const std::exception&) {
        log::error("a change that a script asked for failed: {}", message_of(std::current_exception()));
    }
    call_.clear_pending();
}

void Gateway::forget_changes() {
    changes_.forget();
    adding_.clear();
    call_.clear_pending();
}

inline void Gateway::spend_on(std::span<const ScriptValue> values) {
    for (const ScriptValue& value : values) {
        if (value.kind() < ScriptValue::Kind::Text) [[likely]]
            continue;
        spent_ +=
            (value.kind() == ScriptValue::Kind::Text ? value.text().size() : bytes_in(value.data())) / bytes_a_command;
    }
}

bool Gateway::run(const ScriptCommand& command, std::span<const ScriptValue> arguments) noexcept {
    if (overspent()) [[unlikely]]
        return refuse_spending();
    ++spent_;
    spend_on(arguments);
    command_ = &command;
    arguments_ = arguments;
    try {
        if (call_.has_pending() && names_pending(command, arguments)) [[unlikely]] {
            call_.clear_results();
            postpone();
        } else {
            command(call_, arguments);
        }
    } catch (...) {
        return fail(command);
    }
    spend_on(call_.results());
    return !overspent() || refuse_spending();
}

bool Gateway::refuse_spending() {
    error_ = out_of_commands(limits_);
    if (!place_) overspending_ = caller_->language->where();
    overspending_.message = error_;
    return false;
}

bool Gateway::fail(const ScriptCommand& command) {
    error_ = command.full_name() + ": " + message_of(std::current_exception());
    spent_ += cost_of_failure;
    return overspent() && refuse_spending();
}

bool Gateway::names_pending(const ScriptCommand& command, std::span<const ScriptValue> arguments) const {
    if (!command.results.empty() || place_) return false;
    for (std::size_t i = 0; i < std::min(arguments.size(), command.parameters.size()); ++i) {
        if (command.parameters[i].type->kind != reflect::Kind::Entity ||
            arguments[i].kind() != ScriptValue::Kind::Integer)
            continue;
        if (call_.is_pending(Entity::from_bits(static_cast<std::uint64_t>(arguments[i].integer())))) return true;
    }
    return false;
}

void Gateway::postpone() {
    Value::List kept;
    for (const ScriptValue& argument : arguments_) kept.push_back(argument.to_value());
    call_.commands().call([this, command = command_, entity = caller_->entity, kept = std::move(kept),
                           place = place_ ? *place_ : caller_->language->where()](World&) mutable {
        std::vector<ScriptValue> arguments;
        for (const Value& argument : kept) arguments.push_back(ScriptValue::view(argument));
        const Deferral::Hold held(changes_);
        authors_.carry_on();
        Caller caller{entity};
        begin(caller);
        place_ = &place;
        const bool done = run(*command, arguments);
        place_ = nullptr;
        caller_ = nullptr;
        place.message = error_;
        if (!done) on_fault_(entity, place);
    });
}

void Gateway::add_later(Entity entity, ComponentId component, reflect::Object value) {
    call_.commands().call(
        [this, note = adding_.emplace(entity, component), value = std::move(value)](World& world) mutable {
            const auto [target, id] = adding_.extract(note).value();
            if (world.alive(target) && !world.read_by_id(target, id)) world.set_by_id(target, {id, value.data()});
        });
}

std::expected<const Source*, std::string> Gateway::import(std::string_view path, std::string_view from,
                                                          std::string_view ending) noexcept {
    try {
        return library_.import(path, from, ending);
    } catch (const std::exception&) {
        return std::unexpected(message_of(std::current_exception()));
    }
}

// Keyed anew each frame, as a system's are, so that a snapshot need not hold the stream.
std::uint64_t Gateway::random() noexcept {
    const World& world = call_.world();
    if (const std::uint64_t frame = world.time().frame; !caller_->own_seed && caller_->random_frame != frame) {
        caller_->random_frame = frame;
        caller_->random = RandomStreams(Random(Random(world.seed())() ^ frame)()).of(caller_->entity);
    }
    return caller_->random();
}

void Gateway::reseed(std::uint64_t seed) noexcept {
    caller_->own_seed = true;
    caller_->random = Random(seed);
}

void Gateway::print(std::string_view line) noexcept {
    if (overspent()) return;
    spent_ += cost_of_printing + line.size() / bytes_a_command;
    if (overspent())
        refuse_spending();
    else
        log::write(log::Level::Info, line);
}

} // namespace orrery::scripting
