// On valid input, the tool stops with a fatal error or an exception of its own. Those that declare
// a missing feature are for the target's suppressions to cover.
#include "base/text.h"
#include "oracles/crash_site.h"
#include "oracles/fatal_error.h"
#include "oracles/function_name.h"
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

static void describe_exception(const char *message, Fault *fault) {
    char line[MESSAGE_LINE_SIZE];
    TEXT_COPY(fault->signature, message_gist(message, line));
    TEXT_FORMAT(fault->title, "Internal error: %s", message_headline(message, line));
}

// Each sentence has one place in the source, so the stack would only tie the id to one build.
static void describe_fatal_error(const Outcome *tool, const FatalError *error, Fault *fault) {
    char line[MESSAGE_LINE_SIZE];
    Buffer title = {0};
    TextList site = crash_site(tool);
    TEXT_FORMAT(fault->signature, "%s | %s", message_gist(error->sentence, line), error->operation);
    buffer_append_text(&title, "Internal error");
    if (site.count && !*error->complaint) // a verifier only finds what another pass did
        buffer_printf(&title, " in %s", function_name_brief(site.items[0]));
    buffer_printf(&title, ": %s", message_headline(error->sentence, line));
    if (*error->operation)
        buffer_printf(&title, " (%s)", error->operation);
    TEXT_COPY(fault->title, buffer_text(&title));
    text_list_free(&site);
    buffer_free(&title);
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    (void)evidence;
    const Outcome *tool = observation->tool;
    Fault fault = {.kind = KIND_INTERNAL_ERROR, .rank = 2};
    FatalError error = {0};
    if (tool->verdict == VERDICT_INTERNAL_ERROR) {
        error = fatal_error_read(tool->message, tool->log);
        describe_fatal_error(tool, &error, &fault);
    } else {
        describe_exception(tool->message, &fault);
    }
    TEXT_FORMAT(fault.detail,
                "The input is valid, but the tool stops with an error that names no missing "
                "feature: %s%s%s",
                tool->message, *error.complaint ? "\n" : "", error.complaint);
    judgement_add(judgement, &fault);
}

const Oracle oracle_internal_error = {
    .name = "internal-error",
    .applies = applies,
    .judge = judge,
    .stock_steps = stock_steps_on_valid_input,
};
