#include "oracles/crash.h"

#include "base/memory.h"
#include "base/text.h"
#include "oracles/function_name.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// One frame says where. A second tells apart the callers of a helper; more would split one fault
// by the paths that lead to it.
enum { SIGNATURE_FRAMES = 2, CYCLE_REPEATS = 3, LABEL_MAX = 256 };

typedef struct {
    char text[LABEL_MAX];
} Label;

// In a stripped library the function's offset stands in: it is the same on every machine.
static Label frame_label(const Frame *frame) {
    Label label;
    if (frame->function)
        TEXT_COPY(label.text, frame->function);
    else
        TEXT_FORMAT(label.text, "%.*s+0x%" PRIx64, (int)strcspn(frame->module, "."), frame->module,
                    frame->function_offset);
    return label;
}

// Containers and casts are instantiated in the tool's library, but say nothing about the fault.
static bool is_generic(const char *function) {
    static const char *const prefixes[] = {
        "std::",     "__gnu_cxx::",       "llvm::cast",     "llvm::dyn_cast",
        "llvm::isa", "llvm::SmallVector", "llvm::DenseMap", "llvm::function_ref"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(function, prefixes[i]))
            return true;
    return false;
}

static bool is_telling(const Frame *frame) {
    return frame->own && !(frame->function && is_generic(frame->function));
}

// Adds the innermost distinct functions of the tool, so recursion is folded.
static void add_top_frames(const Outcome *outcome, bool while_named, size_t wanted,
                           TextList *places) {
    for (size_t i = 0; i < outcome->frame_count && places->count < wanted; i++) {
        const Frame *frame = &outcome->frames[i];
        if (!is_telling(frame))
            continue;
        if (while_named && !frame->function)
            return;
        Label label = frame_label(frame);
        if (!text_list_contains(places, label.text))
            text_list_add(places, label.text);
    }
}

// The stack overflows at any point of a cycle, so the cycle is named by its least function.
static void add_cycle(const Outcome *outcome, TextList *places) {
    TextList cycle = {0};
    for (size_t i = 0; i < outcome->frame_count; i++) {
        const Frame *frame = &outcome->frames[i];
        size_t repeats = 0;
        for (size_t j = i; j < outcome->frame_count; j++)
            repeats += outcome->frames[j].function_offset == frame->function_offset;
        if (repeats >= CYCLE_REPEATS && is_telling(frame))
            text_list_add(&cycle, frame_label(frame).text);
    }
    text_list_sort(&cycle);
    size_t chosen = 0;
    while (chosen < cycle.count && strstr(cycle.items[chosen], "+0x"))
        chosen++;
    if (cycle.count)
        text_list_add(places, cycle.items[chosen < cycle.count ? chosen : 0]);
    text_list_free(&cycle);
}

static TextList find_places(const Outcome *outcome) {
    TextList places = {0};
    if (outcome->verdict == VERDICT_ASSERTION && *outcome->assertion_function) {
        char *function = function_name_shorten(outcome->assertion_function);
        text_list_add(&places, function);
        free(function);
        // Offsets would change with a rebuild, and the text already says much.
        add_top_frames(outcome, true, SIGNATURE_FRAMES, &places);
        return places;
    }
    if (outcome->verdict == VERDICT_STACK_OVERFLOW || outcome->verdict == VERDICT_TIMEOUT)
        add_cycle(outcome, &places);
    if (!places.count)
        add_top_frames(outcome, false, outcome->verdict == VERDICT_TIMEOUT ? 1 : SIGNATURE_FRAMES,
                       &places);
    return places;
}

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
    while (length && cause.text[length - 1] == ' ')
        cause.text[--length] = 0;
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
    // By convention an assertion ends in && "what it means".
    const char *close = strrchr(outcome->message, '"'), *open = strchr(outcome->message, '"');
    if (open && close > open + 1 && open - outcome->message >= 3 && open[-2] == '&')
        TEXT_FORMAT(cause.text, "Assertion %.*s", (int)(close - open + 1), open);
    else
        TEXT_FORMAT(cause.text, "Assertion `%.120s`", outcome->message);
    return cause;
}

static const Frame *first_with_source(const Outcome *outcome) {
    for (size_t i = 0; i < outcome->frame_count; i++)
        if (is_telling(&outcome->frames[i]))
            return outcome->frames[i].file ? &outcome->frames[i] : NULL;
    return NULL;
}

static void write_title(const Outcome *outcome, const char *cause, const TextList *places,
                        Fault *fault) {
    Buffer title = {0};
    buffer_append_text(&title, cause);
    for (size_t i = 0; i < places->count; i++)
        buffer_printf(&title, "%s%s", i ? ", from " : " in ",
                      function_name_brief(places->items[i]));
    const Frame *source = first_with_source(outcome);
    if (source && outcome->verdict == VERDICT_SANITIZER)
        buffer_printf(&title, " (%s:%u)", source->file, source->line);
    TEXT_COPY(fault->title, buffer_text(&title));
    buffer_free(&title);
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

static unsigned rank_of(const Observation *observation) {
    Verdict verdict = observation->tool->verdict;
    unsigned rank = observation->input_validity == VALIDITY_VALID ? 1
                    : observation->cares == CARES_ANY_INPUT       ? 2
                                                                  : 3;
    return rank + (verdict == VERDICT_TIMEOUT || verdict == VERDICT_OUT_OF_MEMORY);
}

bool crash_oracle(const Observation *observation, Fault *fault) {
    const Outcome *outcome = observation->tool;
    if (!verdict_is_crash(outcome->verdict) ||
        (observation->cares == CARES_VALID_ONLY && observation->input_validity != VALIDITY_VALID))
        return false;
    Label cause = cause_of(outcome);
    TextList places = find_places(outcome);
    Buffer signature = {0};
    buffer_printf(&signature, "%.600s",
                  outcome->verdict == VERDICT_ASSERTION ? outcome->message : cause.text);
    for (size_t i = 0; i < places.count; i++)
        buffer_printf(&signature, " | %s", places.items[i]);
    // A failed cast is known by the types in its template arguments.
    if (*outcome->assertion_function && places.count && is_generic(places.items[0]))
        buffer_printf(&signature, " | %s", outcome->assertion_function);
    TEXT_COPY(fault->kind, verdict_name(outcome->verdict));
    TEXT_COPY(fault->signature, buffer_text(&signature));
    write_title(outcome, cause.text, &places, fault);
    write_detail(outcome, cause.text, fault);
    fault->rank = rank_of(observation);
    buffer_free(&signature);
    text_list_free(&places);
    return true;
}
