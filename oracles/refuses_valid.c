// A consumer calls a module malformed, although it is valid.
#include "base/text.h"
#include "oracles/message.h"
#include "oracles/oracle.h"

static bool applies(const Observation *observation) {
    return observation->tool->verdict == VERDICT_REJECTED && observation->input_check &&
           observation->input_validity == VALIDITY_VALID && !observation->profile->is_validator &&
           message_calls_input_malformed(observation->tool->message);
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    (void)evidence;
    const char *message = observation->tool->message;
    char line[MESSAGE_LINE_SIZE];
    Fault fault = {.kind = KIND_REFUSES_VALID, .rank = 3};
    TEXT_COPY(fault.signature, message_gist(message, line));
    TEXT_FORMAT(fault.title, "Refuses a valid module: %s", message_headline(message, line));
    TEXT_FORMAT(fault.detail,
                "The validator accepts the module, but the tool refuses it as malformed: %s",
                message);
    judgement_add(judgement, &fault);
}

const Oracle oracle_refuses_valid = {
    .name = "refuses-valid",
    .applies = applies,
    .judge = judge,
    .stock_steps = stock_steps_on_valid_input,
};
