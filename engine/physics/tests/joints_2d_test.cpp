#include "level.hpp"

namespace test {
namespace {

using namespace joint_2d;

struct Joints2D : LevelTest {
    Entity hung(float x, float y, const JointType2D& type, RigidBody2D how = {}) {
        const Entity one = disc(x, y, 2, how);
        world.add(one, Joint2D{hook, type});
        return one;
    }
    Joint2D& joint(Entity entity) { return world.get<Joint2D>(entity); }
    /// The mean time between its passes of `middle` upwards along an axis.
    double period(Entity entity, int axis, float middle, int passes) {
        std::vector<double> times;
        for (int frame = 0; frame < 2000 && std::ssize(times) < passes; ++frame) {
            const float before = position(entity)[axis] - middle;
            play();
            if (const float now = position(entity)[axis] - middle; before < 0 && now >= 0)
                times.push_back((frame + double{before / (before - now)}) / 60);
        }
        return std::ssize(times) == passes ? (times.back() - times.front()) / (passes - 1) : 0;
    }

    Entity hook = block(0, 0, 4, 4);
    std::vector<JointBroke> broke;
    Subscription on_break = world.subscribe<JointBroke>([this](const auto& event) { broke.push_back(event); });
};

TEST_F(Joints2D, APendulumHasItsPeriod) {
    const Vec2 bob = 200.F * Vec2(std::sin(0.1F), -std::cos(0.1F));
    const Entity one = hung(bob.x, bob.y, Revolute{.anchor = -bob});
    EXPECT_NEAR(period(one, 0, 0, 5), 2 * pi * std::sqrt(200 / 980.0), 0.01);
}

TEST_F(Joints2D, ASpringHasItsFrequency) {
    const Entity one = hung(150, 0, Spring{.rest_length = 100, .stiffness = 50}, {.mass = 2, .gravity_scale = 0});
    EXPECT_NEAR(period(one, 0, 100, 5), 2 * pi * std::sqrt(2 / 50.0), 0.005);
}

TEST_F(Joints2D, ASpringStretchesByItsLoadAndWithNoStiffnessHoldsNothing) {
    const Entity held = hung(0, -100, Spring{.rest_length = 100, .stiffness = 49, .damping = 6});
    const Entity slack = hung(0, -200, Spring{.rest_length = 200});
    play(240);
    EXPECT_NEAR(position(held).y, -120, 0.3);
    EXPECT_NEAR(velocity(slack).y, -980 * 4, 1);
}

TEST_F(Joints2D, ARopeIsSlackUntilItsLength) {
    const Entity one = hung(0, -30, Rope{.max_distance = 150});
    play(15);
    EXPECT_NEAR(velocity(one).y, -245, 0.1);
    play(120);
    EXPECT_NEAR(position(one).y, -150, 0.3);
}

TEST_F(Joints2D, ASwingingChainKeepsItsLength) {
    std::vector<Entity> links{hook};
    for (int i = 0; i < 20; ++i)
        links.push_back(world.spawn(at(10 + 20.F * static_cast<float>(i), 0), RigidBody2D{}, box(20, 6),
                                    Joint2D{links.back(), Revolute{{-10, 0}, {i == 0 ? 0.F : 10.F, 0}}}));
    float longest = 0;
    for (int frame = 0; frame < 240; ++frame) {
        play();
        float length = 0;
        for (std::size_t i = 1; i < links.size(); ++i)
            length += glm::distance(position(links[i - 1]), position(links[i]));
        longest = std::max(longest, length);
    }
    EXPECT_LT(longest, 390 * 1.03);
}

TEST_F(Joints2D, AWeldKeepsTheAngleThatItFound) {
    const Entity one = world.spawn(turned(0, 50, pi / 2), RigidBody2D{}, box(100, 20), Joint2D{hook, Fixed{{-50, 0}}});
    world.publish(Impulse{.entity = one, .linear = {100, 0, 0}});
    play(120);
    EXPECT_TRUE(is_near(position(one), {0, 50, 0}, 0.5F));
    EXPECT_NEAR(angle(one), pi / 2, 0.01);
    EXPECT_NEAR(joint(one).rest_angle.value(), pi / 2, 1e-5);
}

TEST_F(Joints2D, AHingeStopsAtItsLimits) {
    const auto arm = [&](Vec2 limits, float gravity) {
        const Collider2D bar{.shape = Box{100, 10}, .collision_filter = 0};
        return world.spawn(at(50, 0), RigidBody2D{.gravity_scale = gravity}, bar,
                           Joint2D{hook, Revolute{{-50, 0}, {}, limits}});
    };
    const Entity down = arm({-0.5F, 1}, 1), up = arm({-0.5F, 1}, -1), aside = arm({0.3F, 0.6F}, 1);
    play(180);
    EXPECT_NEAR(angle(down), -0.5, 0.02);
    EXPECT_NEAR(angle(up), 1, 0.02);
    EXPECT_NEAR(angle(aside), 0.3, 0.02);
}

TEST_F(Joints2D, AHingesMotorTurnsCounterClockwiseWithinItsTorque) {
    const Entity wheel = disc(0, 0, 20);
    world.add(wheel, Joint2D{hook, Revolute{.motor_speed = 10, .motor_max_torque = 1000}});
    play(60);
    EXPECT_NEAR(spin(wheel), 1000 / (20 * 20 / 2.0), 0.01);
    play(120);
    EXPECT_NEAR(spin(wheel), 10, 0.01);
    // Slower than a body falls asleep at.
    std::get<Revolute>(joint(wheel).joint_type).motor_speed = -0.01F;
    play(300);
    EXPECT_NEAR(spin(wheel), -0.01, 1e-4);
}

TEST_F(Joints2D, ASliderKeepsToItsAxisAndItsLimits) {
    const Entity one = hung(0, 0, Prismatic{.axis = {3, 4}, .limits = Vec2(-50, 200)});
    play(120);
    EXPECT_TRUE(is_near(position(one), {-30, -40, 0}, 0.5F));
    auto drive = [&](float force) {
        joint(one).joint_type = Prismatic{{}, {}, {3, 4}, Vec2(-50, 200), 100, force};
        play(60);
    };
    drive(980 * 0.8F - 20);
    EXPECT_NEAR(position(one).y, -40, 0.5);
    drive(1e5F);
    EXPECT_TRUE(is_near(position(one), {30, 40, 0}, 1.5F));
    play(180);
    EXPECT_TRUE(is_near(position(one), {120, 160, 0}, 0.5F));
    EXPECT_NEAR(angle(one), 0, 1e-3);
}

TEST_F(Joints2D, AnchorsFollowScaleAndNotTheCentreOfMass) {
    const Entity one =
        world.spawn(Transform{.position = {0, -40, 0}, .scale = {2, 2, 1}}, RigidBody2D{.angular_damping = 1},
                    Collider2D{.shape = Circle{5}, .offset = {0, -30}}, Joint2D{hook, Revolute{{0, 20}}});
    play(60);
    EXPECT_TRUE(is_near(position(one), {0, -40, 0}, 0.1F));
}

TEST_F(Joints2D, EachKindBreaksAboveItsForceAndNotBelow) {
    const JointType2D kinds[] = {Revolute{{0, 50}}, Fixed{{0, 50}}, Prismatic{{0, 50}}, Rope{.max_distance = 50},
                                 Spring{.rest_length = 30, .stiffness = 98, .damping = 30}};
    for (const JointType2D& kind : kinds) {
        const Entity one = hung(0, -50, kind, {.mass = 2});
        joint(one).break_force = 2100;
        play(90);
        ASSERT_TRUE(world.has<Joint2D>(one)) << kind.index();
        joint(one).break_force = 1800;
        play(30);
        EXPECT_FALSE(world.has<Joint2D>(one)) << kind.index();
        EXPECT_LT(position(one).y, -140);
        ASSERT_EQ(broke.size(), kind.index() + 1);
        EXPECT_EQ(std::pair(broke.back().entity, broke.back().target), std::pair(one, hook));
        EXPECT_NEAR(broke.back().force, 1960, 40);
        world.despawn(one);
    }
}

TEST_F(Joints2D, AJerkBreaksARopeInEitherHalfOfAStep) {
    for (int i = 0; i < 8; ++i) {
        const Entity one = hung(10.F + static_cast<float>(i), 0, Rope{.max_distance = 100},
                                {.gravity_scale = 0, .velocity = {300, 0}});
        collider(one).collision_filter = 0;
        joint(one).break_force = 10'000;
    }
    play(60);
    EXPECT_EQ(broke.size(), 8U);
}

TEST_F(Joints2D, AJointGoesWithEitherEnd) {
    const Entity upper = hung(0, -50, Rope{.max_distance = 50}), lower = disc(0, -100, 2),
                 other = hung(0, -10, Fixed{{0, 10}});
    world.add(lower, Joint2D{upper, Rope{.max_distance = 50}});
    play(120);
    ASSERT_FALSE(physics.is_awake(lower));
    world.despawn(upper);
    disc(500, 0, 2); // takes its handle
    play(2);
    EXPECT_FALSE(world.has<Joint2D>(lower));
    EXPECT_LT(velocity(lower).y, -10);
    world.remove<Joint2D>(other);
    play(2);
    EXPECT_LT(velocity(other).y, -10);
    EXPECT_THAT(broke, IsEmpty());
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Joints2D, ItOutlastsEditsOfItsBodiesAndAGrowingWorld) {
    const Entity one = hung(0, -50, Rope{.max_distance = 50});
    play(120);
    collider(hook).friction = 0;
    body(one).mass = 5;
    play(5);
    for (int i = 0; i < 1500; ++i) block(1000 + 10.F * static_cast<float>(i), 0, 4, 4);
    play(120);
    EXPECT_NEAR(position(one).y, -50, 0.1);
    transform(hook).position.y = 100;
    play(120);
    EXPECT_NEAR(position(one).y, 50, 0.5);
}

TEST_F(Joints2D, TiedBodiesTouchOnlyIfAsked) {
    const Entity one = hung(0, 30, Rope{.max_distance = 50});
    joint(one).collide_connected = true;
    play(120);
    EXPECT_NEAR(position(one).y, 4, 0.5);
    joint(one).collide_connected = false;
    play(120);
    EXPECT_NEAR(position(one).y, -50, 0.5);
}

TEST_F(Joints2D, OneThatCannotHoldSaysWhy) {
    const Entity self = hung(100, 0, Fixed{}), bare = world.spawn(Name{"Bare"}, Transform{});
    world.add(self, Name{"Self"});
    joint(self).target_entity = self;
    joint(hung(200, 0, Fixed{})).target_entity = {};
    joint(hung(300, 0, Fixed{})).target_entity = bare;
    hung(400, 0, Rope{.max_distance = -1});
    hung(500, 0, Prismatic{.axis = {0, 0}});
    hung(600, 0, Revolute{.limits = Vec2(1, 0)});
    play(5);
    EXPECT_THAT(logged,
                testing::UnorderedElementsAre(
                    testing::AllOf(HasSubstr("\"Self\""), HasSubstr("joint.target_entity: it names the entity itself")),
                    HasSubstr("joint.target_entity: it names nobody"), HasSubstr("\"Bare\" has no rigid_body"),
                    HasSubstr("Rope.max_distance"), HasSubstr("Prismatic.axis"), HasSubstr("Revolute.limits")));
}

} // namespace
} // namespace test
