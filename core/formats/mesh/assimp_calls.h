#pragma once

#include "core/media/late_call.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

// Only Assimp's C functions may be called: a C++ one would make every start load it.
#ifdef __linux__
namespace cw {

/// Throws Error if Assimp is not installed.
[[nodiscard]] void* assimpFunction(const char* name);

CW_LATE_CALL(assimpFunction, aiCreatePropertyStore);
CW_LATE_CALL(assimpFunction, aiGetErrorString);
CW_LATE_CALL(assimpFunction, aiGetMaterialColor);
CW_LATE_CALL(assimpFunction, aiGetMaterialFloatArray);
CW_LATE_CALL(assimpFunction, aiGetMaterialString);
CW_LATE_CALL(assimpFunction, aiImportFileExWithProperties);
CW_LATE_CALL(assimpFunction, aiReleaseImport);
CW_LATE_CALL(assimpFunction, aiReleasePropertyStore);
CW_LATE_CALL(assimpFunction, aiSetImportPropertyInteger);

}  // namespace cw
#endif
