#include "campaign/groups/symptoms.h"

#include "campaign/findings/evidence.h"
#include "campaign/findings/place.h"
#include "campaign/groups/cause_key.h"
#include "mutators/input_features/constructs.h"
#include "oracles/function_name.h"
#include "oracles/profile.h"

#include <inttypes.h>
#include <string.h>

// One fault crashes at many offsets, above all where the compiler has removed an
// llvm_unreachable(). A pass has many faults, though, so the construct must be the same too.
static void add_stripped_pass(Finding *finding, const char *construct) {
    Path pass = place_pass(finding);
    if (*pass.text && text_equal(finding->kind, verdict_name(VERDICT_SIGNAL)) &&
        place_is_stripped(finding))
        cause_add(finding, pass.text, path_format("crash on %s", construct).text,
                  path_format("both crash on %s in the pass '%s' of a stripped library", construct,
                              pass.text));
}

static void add_null_pointer_source(Finding *finding, const char *construct) {
    Path source = place_null_pointer_source(finding);
    if (*source.text)
        cause_add(finding, source.text, path_format("null on %s", construct).text,
                  path_format("on %s, both crash on a null pointer in what %s calls", construct,
                              function_name_brief(source.text)));
}

// What one step of a pass has deleted, several later ones look for. The address tells which type
// of object is missing. Every input of a loop pass has a loop, so that says nothing.
static void add_null_field(Finding *finding, const char *construct) {
    Path pass = place_pass(finding);
    uint64_t offset;
    if (*pass.text && place_null_offset(finding, &offset) && offset &&
        !place_is_stripped(finding) && !construct_is_part_of_any_loop(construct))
        cause_add(finding, pass.text,
                  path_format("null+0x%" PRIx64 " on %s", offset, construct).text,
                  path_format("on %s, both read the same field of a null pointer in %s", construct,
                              pass.text));
}

// One piece of code handles a builtin or a kind of metadata, and what it gets wrong without
// assertions may stop the tool anywhere later. A lower rank means that the input misuses it.
static void add_named_construct(Finding *finding, const Target *target, const char *construct) {
    const char *family = construct_family(construct);
    if (target->language == LANGUAGE_LLVM && finding->rank <= 2 &&
        construct_is_named_in_llvm(construct))
        cause_add(finding, target->name, path_format("stops on %s", family).text,
                  path_format("both stop %s, and neither reduces to an input without %s",
                              target->name, family));
}

// Whether an unchecked operand throws, or crashes in the function or in its accessor, depends only
// on what stands in its place.
static void add_unchecked_operand(Finding *finding, const char *construct) {
    const char *function = place_function(finding);
    if (*function && (text_starts_with(finding->detail, "SIGSEGV") ||
                      text_starts_with(finding->detail, "std::out_of_range")))
        cause_add(finding, function, path_format("invalid %s", construct).text,
                  path_format("in both, %s reads an invalid %s without a check",
                              function_name_brief(function), construct));
}

// A call with a freed or mistyped object crashes at a depth that depends on the heap. In a stripped
// library the helpers are exported, so the first frame without a name is the tool's own code.
static void add_failed_call(Finding *finding) {
    enum { INNER_CALLS = 4 };
    const TextList *stack = &finding->stack;
    if (!text_equal(finding->kind, verdict_name(VERDICT_SIGNAL)))
        return;
    for (size_t i = 1; i < stack->count && i <= INNER_CALLS; i++) {
        Path callee = place_of_frame(stack->items[i - 1]), caller = place_of_frame(stack->items[i]);
        if (!*callee.text || place_is_dispatcher(callee.text) || place_is_dispatcher(caller.text))
            return;
        if (!*caller.text || (finding->needs.count && i < INNER_CALLS))
            cause_add(finding, stack->items[i],
                      *caller.text ? finding->needs.items[0] : callee.text,
                      path_format("both crash within one call of %s, at the same address",
                                  function_name_brief(callee.text)));
    }
}

// Such a tool fetches one kind of operand through one method, which would be the place to check it.
static void add_own_accessor(Finding *finding, const Target *target) {
    Path accessor = place_own_accessor(finding);
    if (*accessor.text && !finding->needs.count && target->profile &&
        target->profile->trusts_operands)
        cause_add(finding, accessor.text, "unchecked",
                  path_format("in both, %s fetches an operand without a check",
                              function_name_brief(accessor.text)));
}

// The patterns for the variants of one operation mirror each other, and miss the same check.
static void add_null_in_variant(Finding *finding, const Target *target, const char *construct) {
    const char *family = construct_family(construct);
    uint64_t offset;
    if (target->language == LANGUAGE_MLIR && !text_equal(family, construct) &&
        place_null_offset(finding, &offset))
        cause_add(
            finding, target->name, path_format("null on %s", family).text,
            path_format("both crash on a null pointer, and need no operation but %s", family));
}

// A write beside an array spoils either the allocator's records or the size of the array.
static void add_failed_allocator(Finding *finding, const char *construct) {
    const char *function = place_function(finding);
    if (*function && !place_is_dispatcher(function) &&
        (text_starts_with(finding->symptom, "SIGABRT") ||
         text_starts_with(finding->symptom, "Huge allocation")))
        cause_add(finding, function, path_format("allocator on %s", construct).text,
                  path_format("on %s alone, the allocator fails under %s in both", construct,
                              function_name_brief(function)));
}

static bool stops_tool(const Finding *finding) {
    return evidence_is_crash(finding->kind) || text_equal(finding->kind, KIND_INTERNAL_ERROR);
}

static void add_for_construct(Finding *finding, const Target *target, const char *construct) {
    if (stops_tool(finding))
        add_named_construct(finding, target, construct);
    if (evidence_is_crash(finding->kind) && !finding->needs.count) {
        add_null_pointer_source(finding, construct);
        add_null_field(finding, construct);
    }
}

void symptoms_add_causes(Finding *finding, const Target *target, const TextList *rare_constructs) {
    if (!finding->reduced)
        return;
    add_own_accessor(finding, target);
    if (!finding->input_valid) {
        if (rare_constructs->count && !finding->needs.count)
            add_unchecked_operand(finding, rare_constructs->items[0]);
        return;
    }
    for (size_t i = 0; i < rare_constructs->count; i++)
        add_for_construct(finding, target, rare_constructs->items[i]);
    if (stops_tool(finding))
        cause_add_only_builtin(finding, target, rare_constructs);
    if (!evidence_is_crash(finding->kind))
        return;
    add_failed_call(finding);
    if (rare_constructs->count == 1) {
        add_null_in_variant(finding, target, rare_constructs->items[0]);
        add_failed_allocator(finding, rare_constructs->items[0]);
    }
    const TextList *telling = finding->needs.count ? &finding->needs : rare_constructs;
    const char *first = telling->count ? telling->items[0] : NO_CONSTRUCT;
    add_stripped_pass(finding, first);
    if (finding->needs.count || !rare_constructs->count)
        add_null_pointer_source(finding, first);
}
