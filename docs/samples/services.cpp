#include <orrery/app.hpp>
#include <orrery/app/log.hpp>

using namespace orrery;

struct Player {
    std::string nick;
};

struct Chat : Service {
    void say(std::string_view line) {
        log::info("chat: {}", line);
        ++lines;
    }
    int lines = 0;
};

class Greeter : public Service {
public:
    explicit Greeter(World& world) : players_(world) {}

private:
    void initialize() override { chat_ = &require<Chat>(); }
    void start() override { chat_->say("the doors are open"); }
    void update(Dt) override {
        players_.apply();
        for (auto [entity, player] : players_.added()) chat_->say(player.nick + " joined");
    }
    void stop() override { chat_->say(std::format("closing after {:.1f} s", time().elapsed)); }

    TrackedSet<const Player> players_;
    Chat* chat_ = nullptr;
};

void lobby(App& app) {
    app.component<Player>("player");
    app.service<Chat>("Chat");
    app.service<Greeter>("Greeter", app.world()).system().phase(PostUpdate);
}

int main() {
    App app;
    app.import(lobby);
    app.world().spawn(Player{"Ann"});
    const TickReport report = run_realtime(app, {.rate = 30, .frames = 3});
    log::info("{}", report.text());

    return report.ticks == 3 && app.services().require<Chat>("main").lines == 3 ? 0 : 1;
}
