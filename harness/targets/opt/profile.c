#include "base/text.h"
#include "harness/targets/opt/amd_types.h"
#include "harness/targets/opt/misuse.h"
#include "harness/targets/opt/opt.h"
#include "harness/targets/opt/suppressions.h"
#include "harness/targets/opt/wrong_code_causes.h"
#include "harness/targets/shared/optimizer_causes.h"
#include "oracles/message.h"

#define DOUBT_AMD_TYPES "one of AMD's extended instructions has the wrong types"

static const char *doubt(const Observation *observation) {
    if (strstr(observation->flags, "--amd-ext-to-khr") &&
        module_mistypes_amd_instruction(observation->module))
        return DOUBT_AMD_TYPES;
    // Upstream hardens its passes against this one by one, but its own fuzzers stop at it.
    return strstr(observation->tool->log, "ID overflow")
               ? "it leaves the optimizer too few ids, as the optimizer said"
               : NULL;
}

// Some flags only configure the pass of another, or choose where it works.
static const char *pass_behind(const char *flag) {
    if (text_starts_with(flag, "--inline-entry-points-"))
        return "--inline-entry-points-exhaustive";
    if (text_starts_with(flag, "--descriptor-"))
        return "--descriptor-scalar-replacement";
    return text_equal(flag, "--loop-unroll-partial") ? "--loop-unroll" : flag;
}

// The validator has several complaints for each of these, by the types and capabilities at hand.
static const char *broken_rule(const char *message, char gist[MESSAGE_LINE_SIZE]) {
    if (TEXT_CONTAINS_ANY(message, "Using pointers with Op",
                          "may only have a logical pointer operand"))
        return "a pointer becomes a variable one";
    if (TEXT_CONTAINS_ANY(message, "the same bit width", "the same component bit width"))
        return "operands differ in width";
    if (TEXT_CONTAINS_ANY(message, "Cannot store to", "storage class is read-only"))
        return "a store goes to what is read-only";
    if (strstr(message, "layout rules"))
        return "a block breaks the layout rules";
    if (strstr(message, "OpTypeForwardPointer"))
        return "a forward pointer is invalid";
    return message_gist(message, gist);
}

// That pass has no flag, so the search for the guilty pass runs the recipe without it. Nor could a
// report name it alone in a command for the stock tool.
static bool is_due_to_interlocks(const Observation *observation, const Fault *fault) {
    if (text_equal(fault->culprit, "--dedupe-interlock-invocation")) // from --validate-after-all
        return true;
    return !*fault->culprit && strstr(observation->flags, LEGALIZE_HLSL) &&
           (module_find(observation->module, SpvOpBeginInvocationInterlockEXT) ||
            module_find(observation->module, SpvOpEndInvocationInterlockEXT));
}

static void classify(const Observation *observation, Fault *fault) {
    if (fault_is(fault, KIND_WRONG_CODE))
        opt_merge_wrong_code(fault, pass_behind(fault->culprit));
    if (!fault_is(fault, KIND_INVALID_OUTPUT))
        return;
    const char *message = fault->complaint->message;
    const char *cause = cause_in_any_pass(observation, message);
    // The access was out of bounds already, though the module may never have made it.
    if (strstr(message, "may not have a negative value")) {
        cause = "an index is folded to a negative constant";
        fault->rank = RANK_LOWEST;
    }
    // The rest of the message names the environment.
    if (text_starts_with(message, "Invalid SPIR-V binary version"))
        cause = "the version is raised past the environment's";
    if (is_due_to_interlocks(observation, fault)) {
        cause = "the placement of interlocks breaks the control flow";
        char headline[MESSAGE_LINE_SIZE];
        TEXT_FORMAT(fault->title, "Invalid SPIR-V after the placement of interlocks: %s",
                    message_headline(message, headline));
    }
    if (complaint_is_doubtful_in_any_pass(message))
        fault->rank = RANK_LOWEST;
    opt_rank_misuse(fault);
    char gist[MESSAGE_LINE_SIZE];
    if (cause)
        TEXT_COPY(fault->signature, cause);
    else
        TEXT_FORMAT(fault->signature, "%s: %s", pass_behind(fault->culprit),
                    broken_rule(message, gist));
}

static const IntendedChange *intended_change(const char *flag) {
    return option_intended_change(&OPT_OPTIONS, flag);
}

static const char *flags_through_changes(const Observation *observation) {
    Settings settings = {0};
    FlagList flags;
    TEXT_COPY(settings.flags, observation->flags);
    flags_read(&OPT_OPTIONS, &settings, &flags);
    for (size_t i = flags.count; i-- > 0 && !flags.items[i].option->changes;)
        if (flags.items[i].option->group & (OPT_PASS | OPT_RECIPE))
            flags_remove(&flags, i);
    flags_write(&flags, &settings);
    return arena_format(observation->arena, "%s", settings.flags);
}

static const char *flags_with_passes(const Observation *observation, const char *passes) {
    Settings settings = {0};
    FlagList flags;
    TEXT_COPY(settings.flags, observation->flags);
    flags_read(&OPT_OPTIONS, &settings, &flags);
    for (size_t i = flags.count; i-- > 0;)
        if (flags.items[i].option->group & (OPT_PASS | OPT_RECIPE))
            flags_remove(&flags, i);
    flags_write(&flags, &settings);
    return arena_format(observation->arena, "%s%s%s", settings.flags, *settings.flags ? " " : "",
                        *passes ? passes : NO_PASSES);
}

const Profile opt_profile = {
    .writes_spirv = true,
    .suppressions = OPT_SUPPRESSIONS,
    .doubt = doubt,
    .narrow_doubts = {DOUBT_AMD_TYPES},
    .classify = classify,
    .pass_checkers =
        (const char *const[]){"spvtools::opt::Pass::Run", "spvtools::Optimizer::Run", NULL},
    .overlooks = {&FUNCTION_WITHOUT_BODY}, // passes take the entry block for granted
    // It inserts the copy of a loop before the merge block, and clones all of that block.
    .pass_oversights = (const PassOversight[]){{"--loop-unroll-partial", &EARLY_MERGE_BLOCK},
                                               {"--loop-unroll-partial", &BRANCHING_MERGE_BLOCK},
                                               {0}},
    // It leaves out the header's last run, which ends the loop.
    .pass_miscompiles = (const PassOversight[]){{"--loop-unroll", &WORK_BEFORE_LOOP_EXIT}, {0}},
    .intended_change = intended_change,
    .flags_through_changes = flags_through_changes,
    .flags_with_passes = flags_with_passes,
};
