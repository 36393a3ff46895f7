#include "campaign/groups/complaints.h"

#include "base/memory.h"
#include "campaign/groups/cause_key.h"
#include "mutators/input_features/constructs.h"
#include "oracles/profile.h"
#include "spirv/layout.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *key;      // stored in findings, so keep it as it is
    const char *mistake;  // it can follow the name of a pass or a tool
    const char *wordings; // alternatives of a pattern
} Mistake;

// Each is narrow enough to have one cause in one pass.
static const Mistake OF_A_PASS[] = {
    {"bad index", "writes an index that does not suit its composite",
     "cannot find index|into a structure must be an OpConstant|from indexing into the base"},
    {"stray interface", "declares a variable of a type that only the interface may have",
     "Input or Output storage class"},
    {"no constant", "makes a constant that its users do not take for one",
     "op initializer must be|defined by a constant operation|expected spirv.SpecConstant"},
    {"narrow type", "removes the capability that allows a narrow type", "Using a?(n) @(8|16)-bit"},
    {"stray sampled image", "builds a sampled image for a user that may not take one",
     "Result from OpSampledImage instruction must not|All OpSampledImage instructions must be"},
};

// Each is narrow enough to have one cause in a whole tool, other than the optimizer.
static const Mistake OF_A_TOOL[] = {
    {"unnamed used global", "lists a global as used, and gives it no name",
     "members of llvm*.used must be named"},
    {"constant address",
     "reads a scalar at a constant address, which glslang takes for the address",
     "cannot convert from [(]reference, @(integer|float)[)]"},
    {"point size", "does not enable the extension that allows gl_PointSize in the stage",
     "_point_size is not enabled"},
    {"layer or viewport", "does not enable the extension that allows a layer or a viewport index",
     "gl_@(Layer|ViewportIndex): undeclared"},
    {"no rays", "writes a call of ray tracing in a stage that has none",
     "wrong types for @(execute|ignore|terminate)"},
    {"pointer in aggregate", "gives a pointer another type than the member that holds it",
     "[(]OpTypePointer[)] does not match the type that results from indexing into the "
     "[Cc]omposite"},
    {"mistyped constituent", "gives a part of a constant another type than the whole has for it",
     "OpConstantComposite Constituent type does not match"},
    {"half a call", "converts only one of a call and its callee",
     "does not reference a valid function|op callee function * not found"},
    {"unchecked invoke", "does not check the function that a kernel enqueues or asks about",
     "Kernel*: @(Invoke must|operand +([0-9]) must be a function)"},
};

// These are common, so the construct must be the same too.
static const Mistake MISTYPES = {
    "mistypes", "leaves a value of the wrong type",
    "type does not match|must match the Result|of Result Type|of type Result Type|"
    "the same as the Element Type|bit width|have?( the) same type|equal to Result Type|"
    "same type as Result Type|same as the Accumulator type|Expected Index to be int scalar|"
    "does not match the type that results from indexing|"
    "[Ee]xpected?( input to be| Result Type to be a) @(int|float|floating) scalar|"
    "expected Pointer to be a pointer to|"
    "pointed to by Pointer to be the same"};
static const Mistake LEAVES_UNDEFINED = {
    "leaves undefined", "uses an id that is not defined by then",
    "ha@(s|ve) not been defined|requires a previous definition"};
static const Mistake MISCOUNTS = {"miscounts", "writes an instruction with a wrong count of words",
                                  "End of input reached|word count"};
static const Mistake MISINDEXES = {
    "misindexes", "indexes another type than the one at hand",
    "cannot find index|reached non-composite type|into a structure must be an OpConstant"};
static const Mistake LEAVES_UNCONVERTED = {
    "leaves unconverted", "uses a type that it has not converted",
    "op @(operand|result) #? must be|mismatch in result type and pointer type"};
static const Mistake UNSTRUCTURES = {"unstructures", "breaks the rules of structured control flow",
                                     "[Cc]ase construct|merge block|OpSelectionMerge"};
static const Mistake USES_FUNCTION_ID = {"uses function id", "takes a function's id for a value",
                                         "Invalid use of function ?(type )result id"};

static bool is_made(const Finding *finding, const Mistake *mistake) {
    return !fnmatch(path_format("*@(%s)*", mistake->wordings).text, finding->symptom, FNM_EXTMATCH);
}

static void add_in_place(Finding *finding, const Mistake *mistake, const char *place) {
    if (is_made(finding, mistake))
        cause_add(finding, place, mistake->key,
                  path_format("in both, %s %s", place, mistake->mistake));
}

static void add_on_construct(Finding *finding, const Mistake *mistake, const char *place,
                             const char *construct) {
    if (is_made(finding, mistake))
        cause_add(finding, place, path_format("%s on %s", mistake->key, construct).text,
                  path_format("on %s, %s %s in both", construct, place, mistake->mistake));
}

// A tool that reads LLVM IR names no pass, but one piece of its code handles each builtin.
static void add_for_llvm(Finding *finding, const Target *target, const char *construct) {
    if (construct_is_named_in_llvm(construct)) {
        add_on_construct(finding, &MISTYPES, target->name, construct_family(construct));
        add_on_construct(finding, &MISCOUNTS, target->name, construct_family(construct));
        add_on_construct(finding, &MISINDEXES, target->name, construct_family(construct));
    } else if (text_equal(construct, "switch") && !finding->needs.count) {
        add_on_construct(finding, &UNSTRUCTURES, target->name, construct);
    }
}

// One pattern converts the last operation in any pass, and the other constructs only feed it.
static void add_unconverted_type(Finding *finding, const Target *target,
                                 const TextList *rare_constructs) {
    if (finding->reduced && rare_constructs->count)
        add_on_construct(finding, &LEAVES_UNCONVERTED, target->name,
                         construct_family(rare_constructs->items[0]));
}

// A pass may remove an operation too soon, and the complaint then goes by whatever uses it.
static void add_lost_operation(Finding *finding, Bytes input) {
    const char *quote = strchr(finding->detail, '\'');
    if (!quote || !is_made(finding, &LEAVES_UNDEFINED))
        return;
    Module module = {0};
    module_parse(&module, input);
    const GrammarEntry *lost =
        instruction_info(module_definition(&module, (Id)strtoul(quote + 1, NULL, 10)));
    if (lost && lost->has_type && opcode_section(lost->value) == SECTION_FUNCTION)
        cause_add(finding, finding->culprit, path_format("loses %s", lost->family).text,
                  path_format("in both, %s removes an operation of the class %s that is still used",
                              finding->culprit, lost->family));
    module_free(&module);
}

// A symptom has the pass before its colon. After that comes the rule, and then the types at hand.
// A long one is cut off, sooner after a longer name of a pass.
static void add_shared_pattern(Finding *finding) {
    enum { RULE_LENGTH_MAX = 160 };
    const char *rule = strstr(finding->symptom, ": ");
    if (!rule)
        return;
    rule += strlen(": ");
    const char *types = strstr(rule, ", but got");
    size_t length = types ? (size_t)(types - rule) : strlen(rule);
    cause_add(
        finding, "any pass",
        path_format("%.*s", length < RULE_LENGTH_MAX ? (int)length : RULE_LENGTH_MAX, rule).text,
        path_format("two passes that share their patterns break the same rule of the same "
                    "operation"));
}

// The validator ends a long message by what the module's version or environment allows instead.
static void add_same_rule(Finding *finding) {
    enum { WORDS_OF_A_RULE = 12 };
    if (!text_equal(finding->reference.role, ROLE_VALIDATOR))
        return;
    const char *end = finding->signature;
    for (size_t word = 0; end && word < WORDS_OF_A_RULE; word++)
        end = strchr(end + 1, ' ');
    if (end)
        cause_add(finding, finding->culprit,
                  path_format("%.*s", (int)(end - finding->signature), finding->signature).text,
                  path_format("%s breaks one rule in both, which the validator words in two ways",
                              finding->culprit));
}

void complaints_add_causes(Finding *finding, const Target *target, Bytes input,
                           const TextList *rare_constructs) {
    const Profile *profile = target->profile;
    // The stages of other tools are far more than a pass.
    bool is_after_pass = *finding->culprit && profile &&
                         (profile->flags_with_passes || profile->passes_share_patterns);
    if (is_after_pass) {
        if (profile->passes_share_patterns) {
            add_shared_pattern(finding);
            add_unconverted_type(finding, target, rare_constructs);
        }
        add_same_rule(finding);
        if (finding->reduced && profile->flags_with_passes)
            add_lost_operation(finding, input);
        for (size_t i = 0; i < COUNT_OF(OF_A_PASS); i++)
            add_in_place(finding, &OF_A_PASS[i], finding->culprit);
    }
    if (!profile || !profile->flags_with_passes)
        for (size_t i = 0; i < COUNT_OF(OF_A_TOOL); i++)
            add_in_place(finding, &OF_A_TOOL[i], target->name);
    if (target->language == LANGUAGE_LLVM && finding->needs.count)
        add_on_construct(finding, &USES_FUNCTION_ID, target->name, finding->needs.items[0]);
    for (size_t i = 0; finding->reduced && i < rare_constructs->count; i++) {
        const char *construct = rare_constructs->items[i];
        if (target->language == LANGUAGE_LLVM) {
            add_for_llvm(finding, target, construct);
        } else if (is_after_pass && !construct_is_part_of_any_loop(construct)) {
            add_on_construct(finding, &MISTYPES, finding->culprit, construct);
            add_on_construct(finding, &LEAVES_UNDEFINED, finding->culprit, construct);
        }
    }
    if (finding->reduced && (is_made(finding, &MISTYPES) || is_made(finding, &MISCOUNTS)))
        cause_add_only_builtin(finding, target, rare_constructs);
}
