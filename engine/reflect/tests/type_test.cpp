#include "samples.hpp"

#include <memory>

using namespace orrery::reflect;
using namespace samples;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

namespace {

std::vector<std::string> field_names(const Type& type) {
    std::vector<std::string> names;
    names.reserve(type.fields.size());
    for (const Field& field : type.fields) names.push_back(field.name);
    return names;
}

struct Tree {
    std::string größe;
    std::vector<Tree> children;
};

class Account {
public:
    int balance() const { return balance_; }
    static void describe(Describe<Account>& type) { type.field(&Account::balance_, "balance"); }

private:
    int balance_ = 7;
};

enum class Wide { Small = 1, Large = 5000 };

void describe(Describe<Wide>& type) {
    type.value("Large", Wide::Large).value("Little", Wide::Small);
}

struct Owner {
    std::vector<std::unique_ptr<int>> parts;
    int count = 0;
    static void describe(Describe<Owner>& type) { type.field(&Owner::parts).transient(); }
};

struct Forgetful {
    int* pointer = nullptr;
    static void describe(Describe<Forgetful>& type) { type.doc("Says nothing of its pointer."); }
};

template <class A, class B>
struct Pair {
    enum class Side { Left, Right };
    A first;
    B second;
};

} // namespace

TEST(Type, FindsAnAggregatesFieldsByItself) {
    EXPECT_THAT(field_names(type_of<Health>()), ElementsAre("current", "max"));
    EXPECT_EQ(type_of<Health>().fields[1].offset, offsetof(Health, max));
    EXPECT_THAT(field_names(type_of<Everything>()),
                ElementsAre("flag", "tiny", "huge", "precise", "label", "mode", "health", "party", "pair", "raw",
                            "limit", "by_name", "anything"));
    std::vector<Kind> kinds;
    for (const Field& field : type_of<Everything>().fields) kinds.push_back(field.type->kind);
    EXPECT_THAT(kinds,
                ElementsAre(Kind::Bool, Kind::Integer, Kind::Integer, Kind::Float, Kind::String, Kind::Enum,
                            Kind::Struct, Kind::List, Kind::Array, Kind::Array, Kind::Optional, Kind::Map, Kind::Any));
}

TEST(Type, HandlesLocalEmptyTemplatedAndRecursiveTypes) {
    struct Local {
        Health only;
    };
    struct Empty {};
    EXPECT_THAT(field_names(type_of<Local>()), ElementsAre("only"));
    EXPECT_THAT(field_names(type_of<Empty>()), ElementsAre());
    EXPECT_THAT(field_names(type_of<Pair<int, std::string>>()), ElementsAre("first", "second"));
    EXPECT_THAT(field_names(type_of<Tree>()), ElementsAre("größe", "children"));
    EXPECT_EQ(&type_of<Tree>().fields[1].type->element(), &type_of<Tree>());
}

TEST(Type, FindsTheNamesOfAScopedEnum) {
    Encoder encoder;
    EXPECT_EQ(type_of<Mode>().enumerators.size(), 4U);
    EXPECT_EQ(encoder.write(Mode::Back), "Back");
    EXPECT_EQ(encoder.write(Mode::Fly), "Fly");
    EXPECT_EQ(encoder.write(Pair<int, char>::Side::Right), "Right");
    EXPECT_EQ(encoder.write(Wide::Large), "Large");
    EXPECT_EQ(encoder.write(Wide::Small), "Little");
    EXPECT_EQ(type_of<std::byte>().kind, Kind::Integer);
}

TEST(Type, DescribeRefinesWhatWasFound) {
    const Type& type = type_of<Engine>();
    EXPECT_EQ(type.doc, "Drives.");
    EXPECT_EQ(type.category, "Vehicles");
    EXPECT_EQ(type.find("throttle")->doc, "How open.");
    EXPECT_EQ(type.find("gas"), type.find("throttle"));
    EXPECT_EQ(type.find("revs")->role, Role::Reported);
    EXPECT_EQ(type.find("cache"), nullptr);
}

TEST(Type, AClassListsItsPrivateFields) {
    Account account;
    Decoder().read(account, object({{"balance", 12}}));
    EXPECT_EQ(account.balance(), 12);
}

TEST(Type, AMoveOnlyTypeHasNoCopy) {
    EXPECT_EQ(type_of<Owner>().lifecycle.copy, nullptr);
    EXPECT_NE(type_of<Owner>().lifecycle.move, nullptr);
    EXPECT_NE(type_of<Tree>().lifecycle.copy, nullptr);
}

TEST(Type, AFieldThatCannotBeReflectedIsNamedRatherThanDropped) {
    EXPECT_THAT([] { type_of<Forgetful>(); }, ThrowsMessage<std::logic_error>(HasSubstr("\"pointer\"")));
}

TEST(TypeBuilder, LaysFieldsOutAsACompilerDoes) {
    struct Compiled {
        bool on;
        double litres;
        std::int16_t grade;
    };
    TypeBuilder builder("Fuel");
    builder.field("on", type_of<bool>());
    builder.field("litres", type_of<double>(), 40);
    builder.field("grade", type_of<std::int16_t>(), 95);
    const Type type = builder.build();
    EXPECT_EQ(type.size, sizeof(Compiled));
    EXPECT_EQ(type.alignment, alignof(Compiled));
    EXPECT_EQ(type.fields[2].offset, offsetof(Compiled, grade));
    EXPECT_TRUE(type.trivial);
    EXPECT_EQ(hash(type, Object(type).data()), hash(Compiled{false, 40, 95}));
}

TEST(TypeBuilder, ObjectsAreCopiedMovedAndDestroyedFieldByField) {
    const std::string text(100, 'x');
    TypeBuilder builder("Note");
    builder.field("text", type_of<std::string>(), text);
    builder.field("marks", type_of<std::vector<int>>(), list({1, 2}));
    const Type type = builder.build();
    EXPECT_FALSE(type.trivial);

    const Object first(type);
    alignas(std::max_align_t) std::byte copied[128], moved[128];
    ASSERT_LE(type.size, sizeof copied);
    type.copy(copied, first.data());
    type.move(moved, copied);
    EXPECT_EQ(Encoder().write(type, copied)["marks"], Value::list());
    type.destroy(copied);
    EXPECT_EQ(Encoder().write(type, moved), object({{"text", text}, {"marks", list({1, 2})}}));
    EXPECT_EQ(hash(type, moved), hash(type, first.data()));
    type.destroy(moved);
}

TEST(TypeBuilder, RefusesARepeatedNameAndABadDefault) {
    TypeBuilder twice("Fuel");
    twice.field("litres", type_of<float>());
    twice.field("litres", type_of<int>());
    EXPECT_THAT([&] { twice.build(); }, ThrowsMessage<std::invalid_argument>(HasSubstr("\"litres\"")));
    TypeBuilder wrong("Fuel");
    wrong.field("litres", type_of<float>(), -1).range(0);
    EXPECT_THAT([&] { wrong.build(); }, ThrowsMessage<std::invalid_argument>(HasSubstr("at least 0")));
}
