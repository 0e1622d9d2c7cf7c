#include "tests/support/meshes/made_creature.h"

#include <QtMath>

#include <cmath>
#include <random>

namespace cw::test {

Breed randomBreed(unsigned seed) {
    std::mt19937 random(seed);  // the standard fixes its numbers, but not those of its distributions
    const auto between = [&](float least, float most) { return std::lerp(least, most, float(random() % 1001) / 1000); };
    Breed breed;
    breed.pairs = std::array{2, 2, 3, 2, 4, 2, 5}[seed % 7];
    breed.sprawls = breed.pairs > 2 || seed % 7 == 5;
    breed.legLength = between(0.45F, 1);
    breed.girth = breed.sprawls ? between(0.12F, 0.2F) : between(0.18F, 0.3F);
    breed.legRadius = breed.girth * between(0.2F, 0.28F);
    breed.neckLength = breed.sprawls ? between(0.2F, 0.3F) : between(0.3F, 0.7F);
    breed.neckRise = breed.sprawls ? between(0, 15) : between(5, 65);
    breed.headRadius = breed.girth * between(0.55F, 1);
    breed.tailLength = random() % 4 == 0 ? 0 : between(0.55F, 1);
    breed.stride = random() % 3 == 0 && !breed.sprawls ? between(0.05F, 0.15F) : 0;
    breed.hasEars = random() % 2 == 0 && !breed.sprawls;
    return breed;
}

MadeCreature makeCreature(const Breed& breed, const MeshMaking& making) {
    MadeCreature made;
    const float girth = breed.girth, leg = breed.legLength, thin = breed.legRadius, head = breed.headRadius;
    const float height = girth + leg * (breed.sprawls ? 0.25F : 0.8F), rise = qDegreesToRadians(breed.neckRise);
    const QVector3D rump(0, height, -0.5F), chest(0, height, 0.5F);
    const QVector3D skull = chest + QVector3D(0, std::sin(rise), std::cos(rise)) * (breed.neckLength + girth / 2);
    const QVector3D muzzle = skull + QVector3D(0, -0.4F, 1.3F) * head;
    made.nose = muzzle + QVector3D(0, 0, head / 2);
    made.capsules << Capsule{rump, chest, girth, girth} << Capsule{chest, skull, 0.6F * girth, 0.7F * head}
                  << Capsule{skull, muzzle, head, head / 2};
    if (breed.tailLength > 0) {
        made.tailTip = rump + QVector3D(0, 0.2F, -1) * (breed.tailLength + girth / 2);
        made.capsules << Capsule{rump, made.tailTip, 0.35F * girth, 0.15F * girth};
    }
    for (int pair = 0; pair < breed.pairs; ++pair)
        for (const float side : {1.0F, -1.0F}) {
            const float along = 0.5F - float(pair) / float(breed.pairs - 1);
            const QVector3D hip(side * 0.62F * girth, height, 0.92F * along);
            const QVector3D out = breed.sprawls ? QVector3D(side, 0, along).normalized() * leg : QVector3D();
            QVector3D foot = hip + out + QVector3D(0, 0, breed.stride * side * (pair % 2 == 0 ? 1.0F : -1.0F));
            foot.setY(0.8F * thin);
            const QVector3D knee = breed.sprawls ? hip + out * 0.6F + QVector3D(0, 0.15F * leg, 0) : (hip + foot) / 2;
            made.capsules << Capsule{hip, knee, 1.4F * thin, thin} << Capsule{knee, foot, thin, 0.8F * thin};
            made.feet << foot;
            if (pair == 0 && breed.hasEars)
                made.capsules << Capsule{skull, skull + QVector3D(side * 1.1F, 1.7F, 0) * head, 0.45F * head,
                                         0.2F * head, 0.5F};
        }
    made.mesh = meshOfCapsules(made.capsules, making);
    return made;
}

}  // namespace cw::test
