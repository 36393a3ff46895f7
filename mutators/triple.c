#include "mutators/triple.h"

#include "base/text.h"

#include <string.h>

// As the backend decides it: by the Vulkan system, or else by logical addressing.
TripleKind triple_kind(const char *triple) {
    if (!text_starts_with(triple, "spir"))
        return (TripleKind){0};
    bool is_wide = text_starts_with(triple, "spirv64") || text_starts_with(triple, "spir64");
    bool is_logical =
        text_starts_with(triple, "spirv") && !text_starts_with(triple, "spirv32") && !is_wide;
    bool is_shader = is_logical || strstr(triple, "-vulkan");
    return (TripleKind){is_shader ? FLAVOUR_SHADER : FLAVOUR_KERNEL, is_wide ? 64 : 32};
}
