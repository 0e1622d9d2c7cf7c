#include "core/formats/mesh/assimp_calls.h"

#ifdef __linux__
void* cw::assimpFunction(const char* name) {
    return libraryFunction("Assimp", CYCLEWRIGHT_ASSIMP_FILE, name);
}
#endif
