#include "harness/exec/slowdown.h"

#include "harness/builds/catalog.h"
#include "harness/coverage/optimization.h"

enum { SANITIZER_SLOWDOWN = 4, UNOPTIMIZED_SLOWDOWN = 10 };

unsigned slowdown_of(const Build *build) {
    Error ignored; // whoever loads the library reports it
    Library *library = library_open(build->library, &ignored);
    unsigned slowdown = 1;
    if (library && library_imports_prefix(library, "__asan_"))
        slowdown *= SANITIZER_SLOWDOWN;
    // Listing the functions of a release of LLVM would delay each start for nothing.
    if (library && !catalog_is_release(build->version) && library_is_unoptimized(library))
        slowdown *= UNOPTIMIZED_SLOWDOWN;
    library_close(library);
    return slowdown;
}
