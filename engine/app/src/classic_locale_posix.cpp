#include <orrery/app/classic_locale.hpp>

#include <clocale>

namespace orrery {
namespace {

locale_t classic_c_locale() {
    static const locale_t made = newlocale(LC_ALL_MASK, "C", nullptr);
    return made;
}

} // namespace

ClassicLocale::ClassicLocale() : before_(uselocale(classic_c_locale())) {}

ClassicLocale::~ClassicLocale() {
    uselocale(static_cast<locale_t>(before_));
}

} // namespace orrery
