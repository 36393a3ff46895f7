#include "oracles/crash_site.h"

#include "base/memory.h"
#include "oracles/function_name.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CYCLE_REPEATS = 3 };

bool function_is_generic(const char *short_name) {
    static const char *const prefixes[] = {"std::",
                                           "__gnu_cxx::",
                                           "llvm::cast",
                                           "llvm::dyn_cast",
                                           "llvm::isa",
                                           "llvm::SmallVector",
                                           "llvm::DenseMap",
                                           "llvm::function_ref",
                                           "spvtools::utils::",
                                           "llvm::report_fatal_error",
                                           "llvm::reportFatal"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(short_name, prefixes[i]))
            return true;
    return false;
}

bool frame_is_telling(const Frame *frame) {
    return frame->own && !(frame->function && function_is_generic(frame->function));
}

// An accessor trusts its arguments, so a crash in it is its caller's fault.
static bool is_accessor(const char *function) {
    static const char *const verbs[] = {"get",  "is",    "has",   "find",    "eval",
                                        "word", "entry", "begin", "operator"};
    const char *colon = strrchr(function, ':');
    const char *name = colon ? colon + 1 : function;
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        size_t length = strlen(verbs[i]);
        if (strncasecmp(name, verbs[i], length) == 0 && !islower((unsigned char)name[length]))
            return true;
    }
    return strstr(function, "opt::Instruction::") || strstr(function, "val::Instruction::");
}

// Operands are fetched through layers of accessors, which builds inline differently.
static bool fetches_operand(const Frame *frame) {
    return frame->function && is_accessor(frame->function) && strstr(frame->function, "Operand");
}

// In a stripped library the function's offset stands in: it is the same on every machine.
static bool add_frame(TextList *site, const Frame *frame) {
    char label[256];
    if (frame->function)
        TEXT_COPY(label, frame->function);
    else
        TEXT_FORMAT(label, "%.*s+0x%" PRIx64, (int)strcspn(frame->module, "."), frame->module,
                    frame->function_offset);
    if (text_list_contains(site, label))
        return false;
    text_list_add(site, label);
    return true;
}

// Adds the innermost function of the tool that the site lacks, so recursion is folded. Returns its
// frame, or NULL.
static const Frame *add_next(const Outcome *outcome, bool must_be_named, TextList *site) {
    for (size_t i = 0; i < outcome->frame_count; i++) {
        const Frame *frame = &outcome->frames[i];
        if (!frame_is_telling(frame) || (site->count && fetches_operand(frame)))
            continue;
        if (must_be_named && !frame->function)
            return NULL;
        if (add_frame(site, frame))
            return frame;
    }
    return NULL;
}

static void add_assertion(const Outcome *outcome, TextList *site) {
    char *function = function_name_shorten(outcome->assertion_function);
    text_list_add(site, function);
    // Offsets change with a rebuild, so they serve only where the text says nothing of the tool.
    bool is_generic = function_is_generic(function);
    if (is_generic || is_accessor(function))
        add_next(outcome, !is_generic, site);
    free(function);
}

// The stack overflows at any point of a cycle, so the cycle is named by its least function.
static void add_cycle(const Outcome *outcome, bool in_tool, TextList *site) {
    TextList cycle = {0};
    for (size_t i = 0; i < outcome->frame_count; i++) {
        const Frame *frame = &outcome->frames[i];
        size_t repeats = 0;
        for (size_t j = i; j < outcome->frame_count; j++)
            repeats += outcome->frames[j].function_offset == frame->function_offset;
        if (repeats >= CYCLE_REPEATS && (!in_tool || frame_is_telling(frame)))
            add_frame(&cycle, frame);
    }
    text_list_sort(&cycle);
    size_t chosen = 0;
    while (chosen < cycle.count && strstr(cycle.items[chosen], "+0x"))
        chosen++;
    if (cycle.count)
        text_list_add(site, cycle.items[chosen < cycle.count ? chosen : 0]);
    text_list_free(&cycle);
}

// More frames would split one fault by the paths that lead to it. A function without a name may be
// an accessor, unless it stopped on purpose or never returned.
static void add_innermost(const Outcome *outcome, TextList *site) {
    const Frame *frame = add_next(outcome, false, site);
    if (frame && outcome->verdict != VERDICT_ASSERTION && outcome->verdict != VERDICT_TIMEOUT &&
        (!frame->function || is_accessor(frame->function)))
        add_next(outcome, false, site);
}

// For a stack that could not be unwound as far as the tool.
static void add_foreign(const Outcome *outcome, TextList *site) {
    for (size_t i = 0; i < outcome->frame_count && !site->count; i++) {
        const Frame *frame = &outcome->frames[i];
        if (frame->function && strstr(frame->function, "::") &&
            !function_is_generic(frame->function))
            add_frame(site, frame);
    }
}

TextList crash_site(const Outcome *outcome) {
    TextList site = {0};
    if (*outcome->assertion_function)
        add_assertion(outcome, &site);
    else if (outcome->verdict == VERDICT_STACK_OVERFLOW || outcome->verdict == VERDICT_TIMEOUT)
        add_cycle(outcome, true, &site);
    if (!site.count)
        add_innermost(outcome, &site);
    if (!site.count && outcome->verdict == VERDICT_SIGNAL)
        add_foreign(outcome, &site);
    if (!site.count && outcome->verdict == VERDICT_STACK_OVERFLOW)
        add_cycle(outcome, false, &site);
    return site;
}
