#include <orrery/app/log.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/components/sprite_animator.hpp>
#include <orrery/ecs.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/reflect/text.hpp>

#include <cmath>
#include <ranges>
#include <set>

namespace orrery {
namespace {

/// Of a frame. Six times 1/60 s at 10 fps must reach the next one, whatever the rounding.
constexpr double frame_slack = 1e-5;
constexpr double share_at_end = 1 - 2 * frame_slack;

/// A resource that is neither dumped nor hashed: the wrong names that a warning was about.
struct UnknownClips {
    std::set<std::string> names;
};

void warn_of_unknown(UnknownClips& unknown, const SpriteAnimator& animator, Entity entity, std::string_view name) {
    constexpr std::size_t most = 100; // code can make up a new one in every frame
    if (unknown.names.size() == most || !unknown.names.insert(animator.playing).second) return;
    const auto known = std::views::keys(animator.clips) | std::ranges::to<std::vector<std::string_view>>();
    log::warning("entity {} ({}): sprite_animator.playing: there is no clip {}{}", reflect::quote(name), entity.bits(),
                 reflect::quote(animator.playing), reflect::suggestion(animator.playing, known));
}

/// Where a clip begins. The first one keeps a frame that was set beforehand, so that a crowd can be out of step.
void start(SpriteAnimator& animator, int frames) {
    animator.seek(animator.started.empty() ? animator.frame : 0);
    if (animator.speed >= 0 || frames == 0) return;
    if (animator.frame == 0) animator.frame = frames - 1;
    animator.share = share_at_end;
}

bool rests_at_end(const SpriteAnimator& animator, const SpriteClip& clip, double step) {
    if (!animator.finished || clip.looping) return false;
    return step > 0 ? animator.frame == std::ssize(clip.frames) - 1 && animator.share == share_at_end
                    : animator.frame == 0 && animator.share == 0;
}

/// Moves on by so many frames, in constant time. Whether that passed an end.
bool advance(SpriteAnimator& animator, const SpriteClip& clip, double step) {
    const auto frames = static_cast<double>(clip.frames.size());
    const double share = std::abs(animator.share) <= 1 ? animator.share : 0;
    const double place = std::clamp<double>(animator.frame, 0, frames - 1) + share + step;
    const double whole = std::floor(place + frame_slack);
    const bool passed = whole < 0 || whole >= frames;
    animator.finished = passed && !clip.looping;
    if (animator.finished) {
        animator.frame = whole < 0 ? 0 : static_cast<int>(frames) - 1;
        animator.share = whole < 0 ? 0 : share_at_end;
    } else {
        const double wrapped = std::fmod(whole, frames);
        animator.frame = static_cast<int>(wrapped < 0 ? wrapped + frames : wrapped);
        animator.share = place - whole;
    }
    return passed;
}

void animate(Entity entity, Mut<SpriteAnimator> animator, SubWorld<Sprite> sprites, Res<UnknownClips> unknown,
             Publish<ClipEnded> ended, Dt dt) {
    const auto found = animator->playing.empty() ? animator->clips.end() : animator->clips.find(animator->playing);
    const int frames = found == animator->clips.end() ? 0 : static_cast<int>(found->second.frames.size());
    if (found == animator->clips.end()) {
        if (!animator->playing.empty()) warn_of_unknown(*unknown, *animator, entity, sprites.name(entity));
        if (!animator->started.empty()) animator.write().restart();
        return;
    }
    const SpriteClip& clip = found->second;
    const double step = dt.seconds * animator->speed * clip.fps;
    // A clip's first frame is shown from the frame in which it starts, so none of that frame's time counts.
    if (animator->started != animator->playing) {
        start(animator.write(), frames);
    } else if (frames == 0) {
        if (!animator->finished && !clip.looping) {
            animator.write().finished = true;
            ended({entity, animator->playing});
        }
    } else if (step != 0 && std::isfinite(step) && !rests_at_end(*animator, clip, step)) {
        if (advance(animator.write(), clip, step)) ended({entity, animator->playing, clip.looping});
    }
    if (frames == 0) return;
    const std::string& region = clip.frames[std::clamp(animator->frame, 0, frames - 1)];
    if (const Sprite* const sprite = sprites.try_get<const Sprite>(entity); sprite && sprite->region != region)
        sprites.get<Sprite>(entity).region = region;
}

} // namespace

void sprite_animation_system(App& app) {
    app.import(components_2d);
    app.world().emplace_resource<UnknownClips>();
    app.world().name_resource<UnknownClips>("unknown_clips");
    app.run_after_load(app.system<animate>("SpriteAnimation").phase(PreStore));
}

} // namespace orrery
