#include "harness/coverage/standard_library.h"

#include "harness/coverage/optimization.h"

#include <string.h>

static bool is_standard(const char *mangled) {
    static const char *const namespaces[] = {
        "St", "Sa", "Sb", "Ss", "Si", "So", "Sd", "9__gnu_cxx", "11__gnu_debug", NULL};
    if (!text_starts_with(mangled, "_Z"))
        return false;
    // Past the marks of a local name, a nested name, and a member function's qualifiers.
    const char *name = mangled + strlen("_Z");
    return text_starts_with_any(name + strspn(name, "ZNVKRO"), namespaces);
}

// An optimizer moves a lambda's code into the std::function or the algorithm that calls it.
static bool names_lambda(const char *mangled) {
    return TEXT_CONTAINS_ANY(mangled, "Ul", "$_");
}

StandardFilter standard_filter_for(Library *library) {
    uint64_t address;
    bool is_unoptimized = library_is_unoptimized(library);
    return (StandardFilter){
        is_unoptimized || library_section(library, ".debug_info", &address).size, is_unoptimized};
}

bool standard_filter_drops(StandardFilter filter, const LibraryFunction *function) {
    return filter.applies && function && function->name && is_standard(function->name) &&
           (filter.is_unoptimized || !names_lambda(function->name));
}
