// The tool did not finish: a signal, an assertion, a sanitizer's report, a hang or a blow-up.
#include "base/text.h"
#include "oracles/crash_site.h"
#include "oracles/function_name.h"
#include "oracles/guilty_pass.h"
#include "oracles/oracle.h"
#include "oracles/profile.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>

typedef struct {
    char text[256];
} Label;

// "heap-buffer-overflow", or UBSan's sentence with its numbers and type names left out.
static Label sanitizer_cause(const char *message) {
    Label cause = {{0}};
    size_t length = 0;
    bool is_asan = memchr(message, '-', strcspn(message, " ")) && isalpha((unsigned char)*message);
    for (const char *at = message; *at && length + 1 < sizeof cause.text; at++) {
        if (strchr(is_asan ? " " : ":',", *at))
            break;
        if (isdigit((unsigned char)*at) || (*at == '-' && isdigit((unsigned char)at[1]))) {
            at += strspn(at + 1, "0123456789abcdefx.+-");
            cause.text[length++] = 'N';
        } else {
            cause.text[length++] = *at;
        }
    }
    if (text_ends_with(cause.text, " of type "))
        length -= strlen("of type ");
    while (length && cause.text[length - 1] == ' ')
        length--;
    cause.text[length] = 0;
    return cause;
}

static Label cause_of(const Outcome *outcome) {
    Label cause;
    const char *abbreviation = sigabbrev_np(outcome->signal);
    switch (outcome->verdict) {
    case VERDICT_SIGNAL:
        TEXT_FORMAT(cause.text, "SIG%s", abbreviation ? abbreviation : "NAL");
        return cause;
    case VERDICT_EXCEPTION:
        TEXT_FORMAT(cause.text, "Uncaught %s", outcome->message);
        return cause;
    case VERDICT_SANITIZER:
        return sanitizer_cause(outcome->message);
    case VERDICT_STACK_OVERFLOW:
        return (Label){"Stack overflow"};
    case VERDICT_TIMEOUT:
        return (Label){"Hang"};
    case VERDICT_OUT_OF_MEMORY:
        return (Label){"Huge allocation"};
    default:
        break;
    }
    if (!*outcome->assertion_place) {
        TEXT_FORMAT(cause.text, "%.120s", outcome->message); // LLVM's UNREACHABLE
        return cause;
    }
    // By convention an assertion ends in && "what it means".
    const char *close = strrchr(outcome->message, '"'), *open = strchr(outcome->message, '"');
    if (open && close > open + 1 && open - outcome->message >= 3 && open[-2] == '&')
        TEXT_FORMAT(cause.text, "Assertion %.*s", (int)(close - open + 1), open);
    else
        TEXT_FORMAT(cause.text, "Assertion `%.120s`", outcome->message);
    return cause;
}

// With a name that ends so; "" for any name.
static const Frame *first_named_frame(const Outcome *outcome, const char *name) {
    for (size_t i = 0; i < outcome->frame_count; i++) {
        const Frame *frame = &outcome->frames[i];
        if (frame_is_telling(frame) && frame->function && text_ends_with(frame->function, name))
            return frame;
    }
    return NULL;
}

static void write_title(const Outcome *outcome, const char *cause, const TextList *site,
                        Fault *fault) {
    Buffer title = {0};
    buffer_append_text(&title, cause);
    bool has_name = false;
    for (size_t i = 0; i < site->count; i++) {
        buffer_printf(&title, "%s%s", i ? ", from " : " in ", function_name_brief(site->items[i]));
        has_name = has_name || !strstr(site->items[i], "+0x");
    }
    if (!site->count)
        buffer_append_text(&title, " with no readable stack");
    const Frame *named = first_named_frame(outcome, "");
    if (named && !has_name)
        buffer_printf(&title, ", under %s", function_name_brief(named->function));
    // An accessor's line would say less than its caller's.
    const Frame *source =
        site->count ? first_named_frame(outcome, site->items[site->count - 1]) : NULL;
    if (source && source->file && outcome->verdict == VERDICT_SANITIZER)
        buffer_printf(&title, " (%s:%u)", source->file, source->line);
    TEXT_COPY(fault->title, buffer_text(&title));
    buffer_free(&title);
}

// clang calls a lambda by its place: "(lambda at /path/file.cpp:12:3)".
static void append_without_places(Buffer *signature, const char *function) {
    static const char mark[] = "(lambda at ";
    buffer_append_text(signature, " | ");
    for (const char *place; (place = strstr(function, mark));
         function = place + strcspn(place, ")"))
        buffer_printf(signature, "%.*s(lambda", (int)(place - function), function);
    buffer_append_text(signature, function);
}

static void write_signature(const Outcome *outcome, const char *cause, const TextList *site,
                            Fault *fault) {
    Buffer signature = {0};
    bool is_assertion = outcome->verdict == VERDICT_ASSERTION;
    buffer_printf(&signature, "%.600s", is_assertion ? outcome->message : cause);
    // Lines move with every edit, so one counts only where the text tells nothing apart, and never
    // in a build with debug information, which is one that its user edits.
    const Frame *named = first_named_frame(outcome, "");
    if (is_assertion && !(named && named->file) &&
        (text_equal(outcome->message, "0") || text_equal(outcome->message, "false")))
        buffer_printf(&signature, " at %s", outcome->assertion_place);
    for (size_t i = 0; i < site->count; i++)
        buffer_printf(&signature, " | %s", site->items[i]);
    // A failed cast is known by the types in its template arguments.
    if (*outcome->assertion_function && function_is_generic(site->items[0]))
        append_without_places(&signature, outcome->assertion_function);
    TEXT_COPY(fault->signature, buffer_text(&signature));
    buffer_free(&signature);
}

static void write_detail(const Outcome *outcome, const char *cause, Fault *fault) {
    if (*outcome->assertion_place)
        TEXT_FORMAT(fault->detail, "%s: Assertion `%s' failed.", outcome->assertion_place,
                    outcome->message);
    else if (outcome->signal == SIGSEGV && outcome->verdict == VERDICT_SIGNAL)
        TEXT_FORMAT(fault->detail, "SIGSEGV at address 0x%" PRIx64, outcome->fault_address);
    else
        TEXT_COPY(fault->detail, *outcome->message ? outcome->message : cause);
}

static unsigned rank_of(const Observation *observation, bool is_valid) {
    unsigned rank = is_valid ? 1 : observation->cares == CARES_ANY_INPUT ? 2 : 3;
    return rank + verdict_is_exhaustion(observation->tool->verdict);
}

static unsigned doubtful_rank(const Observation *observation) {
    return rank_of(observation, false);
}

static bool applies(const Observation *observation) {
    Verdict verdict = observation->tool->verdict;
    return verdict_is_crash(verdict) && verdict != VERDICT_INTERNAL_ERROR &&
           (observation->cares != CARES_VALID_ONLY ||
            observation->input_validity == VALIDITY_VALID);
}

// A pass may crash on what an earlier one broke. A hang is too slow to run again.
static void gather(const Observation *observation, void *evidence) {
    if (!verdict_is_exhaustion(observation->tool->verdict))
        *(InvalidatingPass *)evidence = invalidating_pass_find(observation);
}

// Such an assertion, as that an analysis is out of date, is another fault for each pass.
static void blame_checked_pass(const Observation *observation, const InvalidatingPass *pass,
                               const TextList *site, Fault *fault) {
    const char *const *checkers = observation->profile->pass_checkers;
    const char *name = pass->name ? pass->name : pass->asserting;
    if (!checkers || !name || !*observation->tool->assertion_function ||
        !text_starts_with_any(site->items[0], checkers))
        return;
    fault_set_culprit(fault, name);
    Fault unblamed = *fault;
    TEXT_FORMAT(fault->signature, "%.700s | %s", unblamed.signature, unblamed.culprit);
    TEXT_FORMAT(fault->title, "After %s: %.160s", unblamed.culprit, unblamed.title);
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    const Outcome *outcome = observation->tool;
    const InvalidatingPass *earlier = evidence;
    Fault fault = {.rank = rank_of(observation, observation->input_validity == VALIDITY_VALID)};
    Label cause = cause_of(outcome);
    TextList site = crash_site(outcome);
    TEXT_COPY(fault.kind, verdict_name(outcome->verdict));
    write_signature(outcome, cause.text, &site, &fault);
    write_title(outcome, cause.text, &site, &fault);
    write_detail(outcome, cause.text, &fault);
    blame_checked_pass(observation, earlier, &site, &fault);
    text_list_free(&site);
    if (earlier->check) {
        Label doubt;
        TEXT_FORMAT(doubt.text, "an earlier pass has made the module invalid: %s", earlier->name);
        judgement_doubt(judgement, &fault, doubt.text);
    }
    judgement_add(judgement, &fault);
}

const Oracle oracle_crash = {
    .name = "crash",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(InvalidatingPass),
    .judge = judge,
    .doubtful_rank = doubtful_rank,
};
