#pragma once

#include <orrery/ecs/system_builder.hpp>
#include <orrery/ecs/time.hpp>

#include <memory>
#include <string>
#include <vector>

namespace orrery {

class App;
class Services;

namespace detail {
struct ServiceEntry;
}

/// A system with a life cycle, for what has to be opened and closed. `App::service` adds one. Every step is called on
/// the main thread and has the whole world. Its members are not in the hash, nor in snapshots unless it
/// puts them there with `SavedState::add`.
class Service {
public:
    Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    virtual ~Service() = default;

    // These throw Error until the service has been added, and so in its constructor.

    const std::string& name() const;
    /// The whole-world system that calls `update`. It has the service's name, and is in OnUpdate unless told otherwise.
    SystemBuilder system() const;

protected:
    App& app() const;
    World& world() const;
    /// The frame's number and length, and the simulated time.
    const Time& time() const;

    /// The first other service that is a T or derives from one, or null. Linear in the number of services.
    template <class T>
    T* find() const;
    /// The same, but throws an Error that names this service and T if there is none.
    template <class T>
    T& require() const;

private:
    friend class Services;

    /// Acquires what the service needs. The other services can be found, but the later ones are not initialized yet.
    virtual void initialize() {}
    /// Begins its work, once all are initialized.
    virtual void start() {}
    /// Once a frame between `start` and `stop`, with the simulated seconds since the last call.
    virtual void update(Dt /*dt*/) {}
    /// Undoes `start`, and is called only if that returned. No service is terminated yet.
    virtual void stop() {}
    /// Undoes `initialize`, and is called only if that returned.
    virtual void terminate() {}

    detail::ServiceEntry& entry() const;
    const Services& siblings() const;

    detail::ServiceEntry* entry_ = nullptr;
};

/// An App's services. The loops start and stop them; a program that calls `World::progress` itself does so here.
class Services {
public:
    Services(const Services&) = delete;
    Services& operator=(const Services&) = delete;

    /// Initializes all and then starts all, in order of registration; nothing if they are running. If a step throws,
    /// those that succeeded are undone as by `stop`, and an Error names the service, with the original nested in it.
    void start();
    /// Stops all and then terminates all, in reverse; nothing if they are not running. A step that throws skips no
    /// other: the first failure is thrown at the end, and the rest are logged. A service may not call this.
    void stop();
    /// From the beginning of `start` to the end of `stop`.
    bool running() const { return state_ != State::New && state_ != State::Stopped; }

    /// The first service that is a T or derives from one, or null. Linear in the number of services.
    template <class T>
    T* find() const {
        return static_cast<T*>(find(cast<T>, nullptr));
    }
    /// The same, but throws an Error that names `asker` and T if there is none.
    template <class T>
    T& require(std::string_view asker) const {
        if (T* const found = find<T>()) return *found;
        throw_missing(asker, type_name<T>());
    }
    /// In order of registration.
    std::vector<Service*> all() const;

private:
    friend class App;
    friend class Service;

    enum class State : std::uint8_t { New, Running, Stopping, Stopped };

    explicit Services(App& app);
    ~Services();

    template <class T>
    static void* cast(Service& service) {
        return dynamic_cast<std::remove_const_t<T>*>(&service);
    }
    void* find(void* (*as)(Service&), const Service* except) const;
    [[noreturn]] static void throw_missing(std::string_view asker, std::string_view type);

    void add(std::string_view name, std::unique_ptr<Service> service);
    void update(detail::ServiceEntry& entry, Dt dt);
    void bring_up(std::size_t first);
    std::vector<std::exception_ptr> bring_down(std::size_t first);

    App* app_;
    std::vector<std::unique_ptr<detail::ServiceEntry>> entries_;
    State state_ = State::New;
    unsigned steps_under_way_ = 0;
    bool initializing_ = false;
};

template <class T>
T* Service::find() const {
    return static_cast<T*>(siblings().find(Services::cast<T>, this));
}

template <class T>
T& Service::require() const {
    if (T* const found = find<T>()) return *found;
    Services::throw_missing(name(), type_name<T>());
}

} // namespace orrery
