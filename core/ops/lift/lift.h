#pragma once

#include "core/base/fields.h"
#include "core/render/lift/lifted_mesh.h"

#include <QStringList>

namespace cw {

struct LiftOptions {
    QString back{};  ///< a file; "none" also stops the search for one in the picture
    QString view = "auto";
    double height = 1.8;    ///< m
    QString savedCutout{};  ///< a file to write

    static const Fields<LiftOptions>& fields();
};

/// What a picture was taken for.
struct LiftFacts {
    bool isFromSide = false, isSheet = false, hasBackView = false, hasJoints = false;

    /// Translated sentences: liftCaveat(), and what was made up or left out.
    [[nodiscard]] QStringList notes() const;
};

struct LiftResult {
    LiftedMesh lifted{};
    LiftFacts facts{};
    QImage cutout{};  ///< of the front
};

/// One translated sentence on what to expect of a lift.
[[nodiscard]] QString liftCaveat();
/// As --view takes it.
[[nodiscard]] QString liftViewWord(PuppetRecipe::View view);

/// Of a clip, the first frame. Throws Error.
[[nodiscard]] LiftResult liftPicture(const QString& input, const LiftOptions& options, const Job& job);
/// For a picture that errors call `name`.
[[nodiscard]] LiftResult liftPicture(const QImage& picture, const QString& name, const LiftOptions& options,
                                     const Job& job);

/// The whole way from a picture to a GLB file, which replaces any file of its name. Throws Error.
LiftResult liftFile(const QString& input, const QString& out, const LiftOptions& options, const Job& job);

}  // namespace cw
