#include "faults.hpp"

#include "budget.hpp"
#include "values.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace orrery::scripting::js {
namespace {

constexpr std::size_t longest_message = 2000;

/// Takes `:12` off the end.
std::optional<std::uint32_t> take_number(std::string_view& text) {
    const std::size_t colon = text.rfind(':');
    std::uint32_t number = 0;
    if (colon == std::string_view::npos ||
        std::from_chars(text.data() + colon + 1, text.end(), number).ec != std::errc())
        return {};
    text = text.substr(0, colon);
    return number;
}

} // namespace

Faults::Faults(JSContext* context) : context_(context) {
    JS_SetHostPromiseRejectionTracker(JS_GetRuntime(context), track, this);
}

Faults::~Faults() {
    JS_SetHostPromiseRejectionTracker(JS_GetRuntime(context_), nullptr, nullptr);
}

void Faults::track(JSContext* context, JSValue promise, JSValue reason, int handled, void* self) {
    std::vector<Rejection>& rejections = static_cast<Faults*>(self)->rejections_;
    if (!handled) return rejections.push_back({Handle::copy(context, promise), Handle::copy(context, reason)});
    Budget::of(context).spend(rejections.size());
    std::erase_if(rejections, [&](const Rejection& each) { return JS_StrictEq(context, each.promise.get(), promise); });
}

Handle Faults::backtrace() {
    JS_ThrowInternalError(context_, "here");
    return {context_, JS_GetException(context_)};
}

Fault Faults::here() {
    return place_of(backtrace());
}

void Faults::raise(Fault fault) {
    throw_error(context_, fault.message);
    raised_ = std::move(fault);
}

std::string Faults::text_of(const Handle& value) {
    if (!value.threw())
        if (const Text text(context_, value.get()); text) return std::string(text.view());
    JS_FreeValue(context_, JS_GetException(context_));
    return {};
}

// A frame reads `    at name (file:line:column)`, and that of a syntax error `    at file:line:column`.
Fault Faults::place_of(const Handle& error) {
    if (!JS_IsError(context_, error.get())) return {};
    const std::string stack = text_of(error["stack"]);
    for (const auto each : std::views::split(stack, '\n')) {
        std::string_view frame(each);
        const bool named = frame.ends_with(')');
        const std::optional<std::uint32_t> line = take_number(frame) ? take_number(frame) : std::nullopt;
        if (!line) continue;
        const std::string_view opener = named ? " (" : "at ";
        for (std::size_t at = frame.find(opener); at != std::string_view::npos; at = frame.find(opener, at + 1))
            if (const auto file = files_.find(frame.substr(at + opener.size())); file != files_.end())
                return {*file, *line};
    }
    return {};
}

std::string Faults::message_of(const Handle& thrown) {
    const bool is_error = JS_IsError(context_, thrown.get()) != 0;
    std::string text;
    if (JS_IsObject(thrown.get()) && !is_error)
        text = text_of({context_, JS_JSONStringify(context_, thrown.get(), JS_UNDEFINED, JS_UNDEFINED)});
    else
        text = text_of(thrown);
    if (is_error && text.starts_with("Error: ")) text.erase(0, 7);
    if (text == "ReferenceError: 'Date' is not defined" || text == "ReferenceError: 'setTimeout' is not defined")
        text += ": scripts have no clock, so add up dt or use a timer";
    if (text == "ReferenceError: 'require' is not defined") text += ": use import {name} from \"./other.js\"";
    if (text == "InternalError: string too long") text += ": it would exceed the budget of memory";
    if (text.size() > longest_message) text.replace(longest_message, std::string::npos, "...");
    return text.empty() ? "an error was thrown that has no text" : text;
}

std::optional<Fault> Faults::finish(bool threw, const std::string& file, std::uint32_t line) {
    JSRuntime* const runtime = JS_GetRuntime(context_);
    Budget& budget = Budget::of(context_);
    JSContext* job_context = nullptr;
    while (!threw && JS_IsJobPending(runtime) && budget.spend(16))
        threw = JS_ExecutePendingJob(runtime, &job_context) < 0;
    if (!threw && rejections_.empty() && !budget.ended()) [[likely]] {
        last_throw_ = {};
        return {};
    }

    Handle thrown(context_, JS_GetException(context_));
    if (!threw) thrown = rejections_.empty() ? Handle() : std::move(rejections_.front().reason);
    Fault fault = place_of(thrown);
    if (fault.line == 0 && !budget.ended()) fault = place_of(last_throw_);
    if (fault.line == 0) fault = {file, line};
    if (!budget.ended()) fault.message = (threw ? "" : "nothing handled a promise's failure: ") + message_of(thrown);
    if (raised_) fault = *std::exchange(raised_, {});
    if (budget.ended()) fault.message = budget.reason();

    // The promises of a script that has failed must not run in the next one's turn. Halted, each fails at once.
    budget.halt();
    while (JS_ExecutePendingJob(runtime, &job_context) != 0) JS_FreeValue(context_, JS_GetException(context_));
    rejections_.clear();
    last_throw_ = {};
    return fault;
}

} // namespace orrery::scripting::js
