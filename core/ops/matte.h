#pragma once

#include "core/base/fields.h"
#include "core/base/job.h"
#include "core/sprite/matte/matte.h"

#include <QSize>

namespace cw {

struct MatteOptions {
    int every = 1;
    CutoutOptions cutout{};

    static const Fields<MatteOptions>& fields();
};

struct MatteResult {
    int framesWritten = 0;
    QSize size;
};

/// Writes full-size cut-outs named by source frame (0000.png...), all or none.
MatteResult matte(const QString& input, const QString& folder, const MatteOptions& options, const Job& job);

}  // namespace cw
