// QuickJS counts nothing inside its own library, where `Array(4e9).indexOf(1)` would run for a minute.
#include "sandbox.hpp"

#include <algorithm>

namespace orrery::scripting::js {
namespace {

/// How the work of a method follows from the length of what it is called on.
enum Cost : std::uint8_t {
    Counted, ///< by its allocations or its callback; only a length that no memory could hold is refused
    Concat,  ///< the same, for its arguments too
    Move,
    Scan,
    Search, ///< a scan from its second argument to its result
    Sort,
};

double number_or(JSContext* context, JSValue value, double otherwise) {
    double number = otherwise;
    if (JS_IsNumber(value)) JS_ToFloat64(context, &number, value);
    return number >= 0 ? number : otherwise;
}

/// Below 0 if it threw.
double length_of(JSContext* context, JSValue value) {
    if (!JS_IsObject(value) && !JS_IsString(value)) return 0;
    const Handle length(context, JS_GetPropertyStr(context, value, "length"));
    double number = 0;
    if (length.threw() || JS_ToFloat64(context, &number, length.get()) < 0) return -1;
    return number > 0 ? number : 0;
}

bool spend(JSContext* context, double instructions) {
    return Budget::of(context).spend(static_cast<std::uint64_t>(std::clamp(instructions, 0.0, 1e18)));
}

JSValue metered(JSContext* context, JSValue self, int count, JSValue* arguments, int cost, JSValue* original) {
    const double length = length_of(context, self);
    if (length < 0) return JS_EXCEPTION;
    double work = cost == Move ? length / 32 : cost == Scan ? length / 4 : cost == Sort ? length * 4 : 0;
    if (length > 0x1p26) work = length;
    for (int i = 0; cost == Concat && i < count; ++i) {
        const double more = length_of(context, arguments[i]);
        if (more < 0) return JS_EXCEPTION;
        work += more > 0x1p26 ? more : more / 32;
    }
    // A long needle may almost match at every place.
    if (JS_IsString(self) && count > 0 && JS_IsString(arguments[0]))
        if (const double needle = length_of(context, arguments[0]); needle > 64)
            work += (length - needle) * needle / 16;
    if (!spend(context, work)) return Budget::refuse(context);

    const JSValue result = JS_Call(context, *original, self, count, arguments);
    if (cost == Search) {
        const double from = count > 1 ? number_or(context, arguments[1], 0) : 0;
        spend(context, (number_or(context, result, length) - from) / 4);
    }
    return result;
}

bool meter(JSContext* context, const Handle& prototype, Cost cost, std::initializer_list<const char*> names) {
    return std::ranges::all_of(names, [&](const char* name) {
        const Handle method = prototype[name];
        if (!JS_IsFunction(context, method.get())) return !method.threw();
        JSValue original = method.get();
        return define(context, prototype.get(), name,
                      {context, JS_NewCFunctionData(context, metered, 0, cost, 1, &original)},
                      JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE);
    });
}

} // namespace

bool meter_library(JSContext* context) {
    const Handle global(context, JS_GetGlobalObject(context));
    const Handle array = global["Array"]["prototype"];
    const Handle typed_array = global["Int8Array"]["prototype"]["__proto__"];
    const Handle string = global["String"]["prototype"];
    const auto meter_list = [context](const Handle& list) {
        return meter(context, list, Counted,
                     {"every", "filter", "forEach", "map", "reduce", "reduceRight", "slice", "some"}) &&
               meter(context, list, Move, {"copyWithin", "fill", "reverse", "shift", "splice", "unshift"}) &&
               meter(context, list, Scan, {"includes", "join", "lastIndexOf", "toLocaleString"}) &&
               meter(context, list, Search, {"indexOf"}) && meter(context, list, Sort, {"sort", "toSorted"});
    };
    return meter(context, array, Concat, {"concat"}) && meter_list(array) && meter_list(typed_array) &&
           meter(context, string, Search, {"indexOf"}) &&
           meter(context, string, Scan, {"includes", "lastIndexOf", "replace", "replaceAll", "split"});
}

} // namespace orrery::scripting::js
