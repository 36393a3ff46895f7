// On valid input, the tool stops with a fatal error or an exception of its own. Those that declare
// a missing feature are for the target's suppressions to cover.
#include "base/text.h"
#include "oracles/message.h"
#include "oracles/oracle.h"

static bool applies(const Observation *observation) {
    const Outcome *tool = observation->tool;
    if (observation->input_validity != VALIDITY_VALID)
        return false;
    return tool->verdict == VERDICT_INTERNAL_ERROR ||
           (tool->verdict == VERDICT_REJECTED && observation->profile->refuses_by_exception &&
            !message_calls_input_malformed(tool->message));
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    (void)evidence;
    const char *message = observation->tool->message;
    char line[MESSAGE_LINE_SIZE];
    Fault fault = {.kind = KIND_INTERNAL_ERROR, .rank = 2};
    TEXT_COPY(fault.signature, message_gist(message, line));
    TEXT_FORMAT(fault.title, "Internal error: %s", message_headline(message, line));
    TEXT_FORMAT(fault.detail,
                "The input is valid, but the tool stops with an error that names no missing "
                "feature: %s",
                message);
    judgement_add(judgement, &fault);
}

const Oracle oracle_internal_error = {
    .name = "internal-error",
    .applies = applies,
    .judge = judge,
    .stock_steps = stock_steps_on_valid_input,
};
