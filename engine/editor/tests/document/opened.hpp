#pragma once

#include "context.hpp"
#include "document/edits.hpp"
#include "editing/actions.hpp"
#include "editing/components.hpp"
#include "scratch.hpp"

#include <orrery/builtins.hpp>
#include <orrery/scene.hpp>

#include <gmock/gmock.h>

namespace orrery::editor {

using testing::HasSubstr;
using testing::Not;

/// An editor without panes, on files of its own.
class Opened : public testing::Test {
protected:
    Context& open(std::string_view content, const std::string& name = "main.scene") {
        file = name;
        folder.write(name, content);
        return reopen();
    }
    Context& reopen() {
        context.reset();
        return context.emplace(builtins, folder.path / file, state.path);
    }
    Document& document() { return context->document(); }
    World& world() {
        context->update();
        return context->app().world();
    }

    Handle named(std::string_view name) {
        const Handle found = context->handle_of(world().find(name));
        EXPECT_TRUE(found) << "no entity is named " << name;
        return found;
    }
    void select(std::initializer_list<std::string_view> names) {
        context->selection().clear();
        for (const std::string_view name : names) context->selection().add(named(name));
    }
    Outcome set(std::string_view name, std::string_view key, Value::List path, Value value) {
        return edit_component(*context, named(name), key, {std::move(path), std::move(value)});
    }
    template <class T>
    const T& get(std::string_view name) {
        const World& shown = world();
        return shown.get<T>(shown.find(name));
    }

    std::string saved() {
        EXPECT_TRUE(context->save()) << logged();
        return folder.read(file);
    }
    /// What a run would say of the saved files.
    std::string load_errors() {
        App app;
        std::string all;
        for (const Diagnostic& one : check_game(app.import(builtins), folder.path / file))
            if (one.severity == Severity::Error) all += one.text() + '\n';
        return all;
    }
    std::string logged() {
        context->update();
        std::string all;
        for (const Message& message : context->console().messages()) all += message.text + '\n';
        return all;
    }

    Scratch folder, state;
    std::string file;
    std::optional<Context> context;
};

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
    const std::size_t at = text.find(old);
    EXPECT_NE(at, text.npos) << old;
    return text.replace(std::min(at, text.size()), old.size(), with);
}

} // namespace orrery::editor
