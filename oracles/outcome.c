#include "oracles/outcome.h"

const Outcome OUTCOME_ACCEPTED = {.verdict = VERDICT_ACCEPTED,
                                  .message = "",
                                  .stage = "",
                                  .doubt = "",
                                  .log = "",
                                  .assertion_function = "",
                                  .assertion_place = ""};

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_ACCEPTED] = "accepted",
        [VERDICT_REJECTED] = "rejected",
        [VERDICT_UNSUPPORTED] = "unsupported",
        [VERDICT_GATED] = "invalid-input",
        [VERDICT_BAD_OUTPUT] = "bad-output",
        [VERDICT_ASSERTION] = "assertion",
        [VERDICT_SIGNAL] = "signal",
        [VERDICT_EXCEPTION] = "exception",
        [VERDICT_STACK_OVERFLOW] = "stack-overflow",
        [VERDICT_TIMEOUT] = "timeout",
        [VERDICT_OUT_OF_MEMORY] = "out-of-memory",
        [VERDICT_SANITIZER] = "sanitizer",
        [VERDICT_INTERNAL_ERROR] = "internal-error",
    };
    return (size_t)verdict < sizeof names / sizeof *names ? names[verdict] : "unknown";
}
