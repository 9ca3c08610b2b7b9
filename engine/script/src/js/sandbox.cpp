#include "sandbox.hpp"

#include "values.hpp"

namespace orrery::scripting::js {
namespace {

// The prototypes of objects, functions and errors stay open: a frozen `toString` or `name` there would refuse an
// assignment to any object that inherits it.
constexpr std::string_view lockdown = R"js((function(random, print_line) {
    "use strict";
    for (const name of ["eval", "Atomics", "SharedArrayBuffer"]) delete this[name];
    const show = value => {
        if (typeof value != "object" || value instanceof Error) return String(value);
        const spread = (key, item) => item instanceof Map || item instanceof Set ? [...item] : item;
        try { return JSON.stringify(value, spread); } catch { return String(value); }
    };
    const print = (...values) => print_line(values.map(show).join(" "));
    Object.assign(this, {print, console: {log: print, info: print, warn: print, error: print, debug: print}});
    Math.random = random;
    // QuickJS's own would go through the holes of inner arrays uncounted.
    const flatten = (from, depth, to) => {
        for (let i = 0; i < from.length; ++i)
            if (i in from) depth >= 1 && Array.isArray(from[i]) ? flatten(from[i], depth - 1, to) : to.push(from[i]);
        return to;
    };
    Array.prototype.flat = function (depth = 1) { return flatten(this, depth, []); };
    Array.prototype.flatMap = function (f, self) { return flatten(Array.prototype.map.call(this, f, self), 1, []); };
    // Its own would skip billions of items uncounted.
    if (this.Iterator?.prototype.drop) {
        const {drop, filter} = Iterator.prototype;
        Iterator.prototype.drop = function (count) {
            drop.call([].values(), count = Math.trunc(count));
            return filter.call(this, (item, index) => index >= count);
        };
    }
    for (const name of Object.getOwnPropertyNames(this)) {
        const value = this[name];
        Object.defineProperty(this, name, {writable: false});
        if (value === this || Object(value) !== value) continue;
        Object.freeze(value);
        if (!/^(Object|Function|Iterator|.*Error)$/.test(name)) Object.freeze(value.prototype);
    }
}))js";

JSValue random_unit(JSContext* context, Host& host, JSValue*) {
    return JS_NewFloat64(context, static_cast<double>(host.random() >> 11) * 0x1p-53);
}

JSValue print_line(JSContext* context, Host& host, JSValue* arguments) {
    const Text line(context, arguments[0]);
    if (!line) return JS_EXCEPTION;
    // Dear enough that an endless loop cannot flood the log.
    if (!Budget::of(context).spend(5000 + line.view().size())) return Budget::refuse(context);
    host.print(line.view());
    return JS_UNDEFINED;
}

} // namespace

Context make_sandbox(Budget& budget, Host& host) {
    Context owner(JS_NewContextRaw(budget.runtime()));
    JSContext* const context = owner.get();
    if (!context) throw std::bad_alloc();
    for (const auto add : {JS_AddIntrinsicBaseObjects, JS_AddIntrinsicEval, JS_AddIntrinsicStringNormalize,
                           JS_AddIntrinsicRegExp, JS_AddIntrinsicJSON, JS_AddIntrinsicProxy, JS_AddIntrinsicMapSet,
                           JS_AddIntrinsicTypedArrays, JS_AddIntrinsicPromise})
        if (add(context) != 0) throw std::bad_alloc();

    const Handle random_function = native<Host, random_unit>(context, host, 0);
    const Handle print_function = native<Host, print_line>(context, host, 1);
    JSValue arguments[] = {random_function.get(), print_function.get()};
    const Handle global(context, JS_GetGlobalObject(context));
    const Handle lock(context, JS_Eval(context, lockdown.data(), lockdown.size(), "<sandbox>", JS_EVAL_TYPE_GLOBAL));
    if (!meter_library(context) || Handle(context, JS_Call(context, lock.get(), global.get(), 2, arguments)).threw())
        throw Error("JavaScript could not be started");
    return owner;
}

} // namespace orrery::scripting::js
