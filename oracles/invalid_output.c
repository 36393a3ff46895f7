// Valid in, invalid out: SPIR-V that the validator rejects, or IR that fails its verifier.
#include "base/text.h"
#include "oracles/disagreements.h"
#include "oracles/doubts.h"
#include "oracles/message.h"
#include "oracles/noise.h"
#include "oracles/shared_causes.h"
#include "oracles/stages.h"

#include <string.h>

// Some flags only configure the pass of another.
static const char *pass_behind(const char *flag) {
    if (text_starts_with(flag, "--descriptor-"))
        return "--descriptor-scalar-replacement";
    return text_equal(flag, "--loop-unroll-partial") ? "--loop-unroll" : flag;
}

bool oracle_invalid_output(const Observation *observation, Fault *fault) {
    const Outcome *tool = observation->tool;
    bool is_ir = tool->verdict == VERDICT_BAD_OUTPUT;
    if (!input_suits_tool(observation) || observation->lacks_feature ||
        !(is_ir || outcome_is(observation->output_check, VERDICT_REJECTED)))
        return false;
    const char *message = is_ir ? tool->message : observation->output_check->message;
    if (noise_is_expected_output(observation, message) || doubt_about(observation))
        return false;

    // A pass is the same pass whatever its argument.
    char culprit[sizeof observation->guilty_pass];
    TEXT_COPY(culprit, is_ir ? tool->stage : observation->guilty_pass);
    culprit[strcspn(culprit, "=")] = '\0';
    bool is_named = culprit[0] != '\0';

    char line[MESSAGE_LINE_SIZE];
    const char *product = is_ir ? "IR" : "SPIR-V";
    TEXT_COPY(fault->kind, KIND_INVALID_OUTPUT);
    const char *cause = shared_cause(observation, message);
    if (cause)
        TEXT_COPY(fault->signature, cause);
    else
        TEXT_FORMAT(fault->signature, "%s: %s", pass_behind(culprit), message_gist(message, line));
    TEXT_FORMAT(fault->title, "Invalid %s%s%s: %s", product, is_named ? " after " : " emitted",
                culprit, message_headline(message, line));
    TEXT_FORMAT(fault->detail, "The input is valid, but the %s rejects the %s%s%s: %s",
                is_ir ? "verifier" : "validator", product,
                is_named ? " as it stands after " : " that comes out", culprit, message);
    // MLIR's LLVM dialect leaves many checks to LLVM's verifier, which the stock tool runs.
    fault->rank = text_equal(tool->stage, MLIR_STAGE_TRANSLATE) ? 3 : 2;
    return true;
}
