#include "campaign/findings/place.h"

#include "campaign/findings/evidence.h"
#include "harness/builds/catalog.h"
#include "oracles/crash_site.h"

#include <stdlib.h>
#include <string.h>

// In a crash's signature, each function follows this.
#define BEFORE_FUNCTION " | "

enum { INNER_FRAMES = 6, CALLERS_MAX = 2, NULL_PAGE_SIZE = 4096 };

static const char *after_last(const char *text, const char *mark) {
    const char *after = NULL;
    for (const char *at = text; (at = strstr(at, mark)); at = after)
        after = at + strlen(mark);
    return after ? after : "";
}

Path place_llvm_pass(const Finding *finding) {
    const char *pass = after_last(finding->stock.output, "Running pass '");
    return path_format("%.*s", (int)strcspn(pass, "'\n"), pass);
}

Path place_pass(const Finding *finding) {
    const Target *target = catalog_target(finding->target);
    if (!target || !target->profile || !target->profile->flags_with_passes) {
        Path pass = place_llvm_pass(finding);
        return strstr(pass.text, "SPIRV") ? pass : (Path){""};
    }
    if (*finding->culprit || !finding->reduced || strchr(finding->flags, ' '))
        return path_format("%s", finding->culprit);
    return path_format("%.*s", (int)strcspn(finding->flags, "="), finding->flags);
}

const char *place_function(const Finding *finding) {
    return evidence_is_crash(finding->kind) ? after_last(finding->signature, BEFORE_FUNCTION) : "";
}

bool place_is_only_offsets(const Finding *finding) {
    const char *first = strstr(finding->signature, BEFORE_FUNCTION);
    return text_equal(finding->kind, verdict_name(VERDICT_SIGNAL)) && first &&
           !strstr(first, "::") && strstr(place_function(finding), "+0x");
}

bool place_is_stripped(const Finding *finding) {
    for (size_t i = 0; i < finding->stack.count && i < INNER_FRAMES; i++)
        if (*finding->stack.items[i] == '(' && !text_starts_with(finding->stack.items[i], "(libc."))
            return true;
    return false;
}

// The length of a frame's function, or with `of_class` of what comes before its own name.
static size_t name_length(const char *frame, bool of_class) {
    size_t length = *frame == '(' ? 0 : strcspn(frame, " ");
    const char *colon = memrchr(frame, ':', length);
    return of_class && colon ? (size_t)(colon - frame) : length;
}

Path place_of_frame(const char *frame) {
    return path_format("%.*s", (int)name_length(frame, false), frame);
}

// A signature names two functions only if the first is an accessor, or has no name.
Path place_own_accessor(const Finding *finding) {
    const char *first = strstr(finding->signature, BEFORE_FUNCTION),
               *caller = place_function(finding);
    const char *accessor = first ? first + strlen(BEFORE_FUNCTION) : caller;
    size_t length = name_length(caller, true);
    return *caller && accessor != caller && caller[length] == ':' &&
                   !strncmp(accessor, caller, length + 1)
               ? place_of_frame(accessor)
               : (Path){""};
}

bool place_is_dispatcher(const char *function) {
    return TEXT_CONTAINS_ANY(function, "Pass", "ForEach", "WhileEach");
}

bool place_null_offset(const Finding *finding, uint64_t *offset) {
    const char *address = after_last(finding->detail, "SIGSEGV at address ");
    *offset = strtoull(address, NULL, 16);
    return *address && *offset < NULL_PAGE_SIZE;
}

Path place_null_pointer_source(const Finding *finding) {
    uint64_t offset;
    if (!place_null_offset(finding, &offset))
        return (Path){""};
    for (size_t i = 1; i < finding->stack.count && i <= CALLERS_MAX; i++) {
        const char *innermost = finding->stack.items[0], *frame = finding->stack.items[i];
        size_t length = name_length(innermost, true);
        if (length == name_length(frame, true) && !strncmp(frame, innermost, length))
            continue;
        Path caller = place_of_frame(frame);
        return function_is_generic(caller.text) || place_is_dispatcher(caller.text) ? (Path){""}
                                                                                    : caller;
    }
    return (Path){""};
}
