#include "core/media/late_call.h"

#ifdef __linux__
#include "core/base/error.h"

#include <dlfcn.h>

namespace cw {

void* libraryFunction(const char* product, const char* file, const char* name) {
    void* const library = dlopen(file, RTLD_LAZY);
    if (void* const function = library ? dlsym(library, name) : nullptr) return function;
    throw Error(product,
                QObject::tr("Its part %1, which this file needs, cannot be loaded.").arg(library ? name : file),
                QObject::tr("Install %1's libraries, or install Cyclewright again.").arg(product));
}

}  // namespace cw
#endif
