#include "harness/builds/compatibility.h"

#include "base/memory.h"
#include "harness/builds/family.h"
#include "harness/builds/resources.h"
#include "harness/coverage/library.h"

// Each changes the layout of the objects that a shim passes, and shows by a symbol.
static const struct {
    const char *symbol;
    const char *cause_and_remedy;
} OTHER_INTERFACES[] = {
    {"_ZNSt3__1", "libc++: take -stdlib=libc++ out of CMAKE_CXX_FLAGS"},
    {"_ZN11__gnu_debug", "libstdc++'s debug mode: take -D_GLIBCXX_DEBUG out of CMAKE_CXX_FLAGS"},
    {"_ZN4llvm23EnableABIBreakingChecksE",
     "LLVM's ABI-breaking checks: configure LLVM with -DLLVM_ABI_BREAKING_CHECKS=FORCE_OFF"},
};

static bool check_symbols(const Target *target, const Library *library, const char *shown,
                          Error *error) {
    if (target->entry_symbol && !library_exports(library, target->entry_symbol))
        return fail(error,
                    "%s: does not export %s, which the target %s needs: configure it with "
                    "-DCMAKE_CXX_VISIBILITY_PRESET=default %s",
                    shown, target->entry_symbol, target->name, family_of(target)->shared_options);
    bool passes_objects = target->shim && family_of(target)->has_cxx_interface;
    for (size_t i = 0; passes_objects && i < COUNT_OF(OTHER_INTERFACES); i++)
        if (library_imports_prefix(library, OTHER_INTERFACES[i].symbol) ||
            library_exports(library, OTHER_INTERFACES[i].symbol))
            return fail(error, "%s: the target %s cannot call a library that is built with %s",
                        shown, target->name, OTHER_INTERFACES[i].cause_and_remedy);
    return true;
}

bool compatibility_check(const Target *target, const char *library, const char *shown,
                         Error *error) {
    if (target->shim && !path_exists(resource_path(target->shim).text))
        return fail(error, "%s: this spvhound was built without the target %s: %s", shown,
                    target->name, target->install_hint);
    Library *opened = library_open(library, error);
    bool fits = opened && check_symbols(target, opened, shown, error);
    library_close(opened);
    return fits;
}
