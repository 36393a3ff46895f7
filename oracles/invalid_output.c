// Valid in, invalid out: SPIR-V that the validator rejects, or IR that fails its verifier.
#include "base/text.h"
#include "oracles/disagreements.h"
#include "oracles/message.h"
#include "oracles/noise.h"

#include <string.h>

// The tool should have refused the IR. That is one fault, whatever the validator says of the
// result.
static void blame_misuse(const char *misuse, const char *message, Fault *fault) {
    TEXT_COPY(fault->signature, misuse);
    TEXT_FORMAT(fault->title, "Invalid SPIR-V emitted where %s", misuse);
    TEXT_FORMAT(fault->detail,
                "The input passes the verifier, but %s. The tool reports no error, and the "
                "validator rejects the SPIR-V that comes out: %s",
                misuse, message);
    fault->rank = 3;
}

bool oracle_invalid_output(const Observation *observation, Fault *fault) {
    const Outcome *tool = observation->tool;
    bool is_ir = tool->verdict == VERDICT_BAD_OUTPUT;
    if (!input_suits_tool(observation) || observation->lacks_feature ||
        !(is_ir || outcome_is(observation->output_check, VERDICT_REJECTED)))
        return false;
    const char *message = is_ir ? tool->message : observation->output_check->message;
    if (noise_is_expected_output(observation, message) ||
        (is_ir && noise_doubts_validity(observation)))
        return false;

    // A pass is the same pass whatever its argument.
    char culprit[sizeof observation->guilty_pass];
    TEXT_COPY(culprit, is_ir ? tool->stage : observation->guilty_pass);
    culprit[strcspn(culprit, "=")] = '\0';
    bool is_named = culprit[0] != '\0';

    char line[MESSAGE_LINE_SIZE];
    const char *product = is_ir ? "IR" : "SPIR-V";
    TEXT_COPY(fault->kind, KIND_INVALID_OUTPUT);
    TEXT_FORMAT(fault->signature, "%s: %s",
                noise_blames_any_pass(observation, message) ? "" : culprit,
                message_gist(message, line));
    TEXT_FORMAT(fault->title, "Invalid %s%s%s: %s", product, is_named ? " after " : " emitted",
                culprit, message_headline(message, line));
    TEXT_FORMAT(fault->detail, "The input is valid, but the %s rejects the %s%s%s: %s",
                is_ir ? "verifier" : "validator", product,
                is_named ? " as it stands after " : " that comes out", culprit, message);
    fault->rank = 2;
    if (observation->language == LANGUAGE_LLVM && *tool->message)
        blame_misuse(tool->message, message, fault);
    return true;
}
