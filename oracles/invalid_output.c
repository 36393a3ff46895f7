#include "oracles/invalid_output.h"

#include "base/text.h"
#include "oracles/guilty_pass.h"
#include "oracles/message.h"

#include <string.h>

void invalid_output_describe(Fault *fault, const char *product, const char *judge,
                             const Outcome *complaint, const char *culprit) {
    *fault = (Fault){.kind = KIND_INVALID_OUTPUT, .rank = 2, .complaint = complaint};
    fault_set_culprit(fault, culprit);
    char line[MESSAGE_LINE_SIZE];
    const char *message = complaint->message;
    TEXT_FORMAT(fault->signature, "%s: %s", fault->culprit, message_gist(message, line));
    TEXT_FORMAT(fault->title, "Invalid %s%s%s: %s", product, *culprit ? " after " : " emitted",
                fault->culprit, message_headline(message, line));
    TEXT_FORMAT(fault->detail, "The input is valid, but the %s rejects the %s%s%s: %s", judge,
                product, *culprit ? " as it stands after " : " that comes out", fault->culprit,
                message);
}
