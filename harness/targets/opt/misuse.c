#include "harness/targets/opt/misuse.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static const struct {
    const char *pass;
    const char *complaint;
    const char *reason;
} MISUSES[] = {
    {"--upgrade-memory-model", "requires SPIR-V version 1.3",
     "a memory model that its version of SPIR-V lacks"},
    {"--relax-float-ops", "requires one of these capabilities: Shader",
     "RelaxedPrecision, which no kernel has"},
    {"--convert-to-sampled-image", "Sampled image type requires an image type",
     "a sampler on an image that cannot be sampled"},
    {"--convert-to-sampled-image", "sampled image dimension must not be Buffer",
     "a sampler on a texel buffer, which its version of SPIR-V forbids"},
    {"--graphics-robust-access", "when Kernel capability is used",
     "the signed clamps of a shader, which no kernel may have"},
};

void opt_rank_misuse(Fault *fault) {
    for (size_t i = 0; i < COUNT_OF(MISUSES); i++) {
        if (!text_equal(fault->culprit, MISUSES[i].pass) ||
            !strstr(fault->complaint->message, MISUSES[i].complaint))
            continue;
        size_t length = strlen(fault->detail);
        (void)snprintf(fault->detail + length, sizeof fault->detail - length,
                       "\nThe command line asks for %s.", MISUSES[i].reason);
        fault->rank = RANK_LOWEST;
    }
}
