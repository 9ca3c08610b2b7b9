#include <orrery/behaviours/ease.hpp>

#include <cmath>
#include <numbers>

namespace orrery {
namespace {

using std::numbers::pi;

/// In the order of Ease, which has three of each.
enum class Curve : std::uint8_t { Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Back, Elastic, Bounce };

/// A fall and three bounces, each a quarter as high as the one before.
double drop(double t) {
    const double x = t * 2.75;
    const auto arc = [x](double middle, double half) { return 1 + (x - middle) * (x - middle) - half * half; };
    return x < 1 ? arc(0, 1) : x < 2 ? arc(1.5, 0.5) : x < 2.5 ? arc(2.25, 0.25) : arc(2.625, 0.125);
}

/// As half of an InOut, Back and Elastic are customarily stretched, to overshoot about as far.
double ease_in(Curve curve, double t, bool is_half) {
    switch (curve) {
    case Curve::Quad: return t * t;
    case Curve::Cubic: return t * t * t;
    case Curve::Quart: return t * t * t * t;
    case Curve::Quint: return t * t * t * t * t;
    case Curve::Sine: return 1 - std::cos(t * pi / 2);
    case Curve::Expo: return std::exp2(10 * (t - 1));
    case Curve::Circ: return 1 - std::sqrt(1 - t * t);
    case Curve::Back: return t * t * (t + (is_half ? 1.525 : 1) * 1.70158 * (t - 1));
    case Curve::Elastic: return std::exp2(10 * (t - 1)) * std::cos((t - 1) * 2 * pi / (is_half ? 0.45 : 0.3));
    case Curve::Bounce: return 1 - drop(1 - t);
    }
    return t;
}

} // namespace

double eased(Ease ease, double share) {
    if (!(share > 0)) return 0;
    if (share >= 1) return 1;
    if (ease == Ease::Linear) return share;
    const int place = static_cast<int>(ease) - 1;
    const auto curve = static_cast<Curve>(place / 3);
    if (place % 3 == 0) return ease_in(curve, share, false);
    if (place % 3 == 1) return 1 - ease_in(curve, 1 - share, false);
    return share < 0.5 ? ease_in(curve, 2 * share, true) / 2 : 1 - ease_in(curve, 2 - 2 * share, true) / 2;
}

} // namespace orrery
