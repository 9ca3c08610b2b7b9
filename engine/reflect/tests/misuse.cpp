#include <orrery/reflect.hpp>

using namespace orrery::reflect;

namespace {

struct Sample {
#ifdef MISUSE_POINTER_FIELD // a field's type is not reflected
    int* pointer = nullptr;
#endif
    int value = 0;
};

struct Scaled {
    int value = 0;

    static void describe(Describe<Scaled>& type) {
#ifdef MISUSE_CAPTURING_LAMBDA // pass a lambda that captures nothing
        int factor = 2;
        type.computed("twice", [factor](const Scaled& self) { return self.value * factor; });
#endif
        type.doc("A number.");
    }
};

} // namespace

std::size_t field_count() {
    return type_of<Sample>().fields.size() + type_of<Scaled>().fields.size();
}
