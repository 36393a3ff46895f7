#include "base/text.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"
#include "harness/targets/shared/translator.h"
#include "harness/targets/shared/unchecked_rules.h"
#include "harness/targets/spirv_to_llvm/function_names.h"
#include "harness/targets/spirv_to_llvm/opencl.h"
#include "oracles/message.h"

// Of an assertion only the quoted words count, since its condition may hold any name.
static bool assertion_declares_gap(const Observation *observation, const Fault *fault) {
    (void)fault;
    const Outcome *tool = observation->tool;
    if (tool->verdict != VERDICT_ASSERTION && tool->verdict != VERDICT_INTERNAL_ERROR)
        return false;
    const char *words = *tool->assertion_place ? strchr(tool->message, '"') : tool->message;
    return words && message_declares_gap(words);
}

const Suppression ASSERTION_DECLARES_GAP = {
    .name = "assertion-declares-gap",
    .target = "spirv-to-llvm",
    .reason = "The assertion or the fatal error says that the tool lacks a feature.",
    .covers = assertion_declares_gap,
};

// The translator's error codes all begin with "Invalid". In a valid module, only the other byte
// order changes the magic number.
static bool is_unknown_to_translator(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_REFUSES_VALID) &&
           TEXT_CONTAINS_ANY(observation->tool->message, "module uses unknown extension",
                             "has an invalid or unknown opcode",
                             "InvalidBuiltinSetName: ", "unsupported SPIR-V version number",
                             "unsupported instruction schema", "invalid magic number");
}

static const Suppression UNKNOWN_TO_TRANSLATOR = {
    .name = "unknown-to-translator",
    .target = "spirv-to-llvm",
    .reason = "The translator names an extension, an opcode, an instruction set, a byte order "
              "or a version of SPIR-V that it does not know.",
    .covers = is_unknown_to_translator,
};

static bool is_forbidden_by_option(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_REFUSES_VALID) &&
           TEXT_CONTAINS_ANY(observation->tool->message, "disabled by --spirv-ext option",
                             "conflicts with maximum allowed version",
                             "conflicts with --spirv-max-version") &&
           TEXT_CONTAINS_ANY(observation->flags, "--spirv-ext", "--spirv-max-version");
}

static const Suppression FORBIDDEN_BY_OPTION = {
    .name = "forbidden-by-option",
    .target = "spirv-to-llvm",
    .reason = "The command line forbids the module's version of SPIR-V, or one of its extensions.",
    .covers = is_forbidden_by_option,
};

// The translator puts the instruction's name on the second line, and the rule on the third.
static bool names_unchecked_instruction(const char *message) {
    char name[128], opcode[sizeof name + 2];
    if (sscanf(message, "InvalidInstruction:%*[^\n] %127s", name) != 1)
        return false;
    TEXT_FORMAT(opcode, "%s%s", text_starts_with(name, "Op") ? "" : "Op", name);
    const GrammarEntry *info = grammar_opcode_named(opcode);
    return info && info->first_minor == MINOR_NEVER && opcode_is_weakly_checked(info);
}

// These intrinsics take their types from the module, where the extension wants a vector or a
// pointer.
static bool names_overloaded_intrinsic(const char *message) {
    char complaint[256], value[512];
    return sscanf(message, "%255[^\n] %511[^\n]", complaint, value) == 2 &&
           strstr(complaint, "(overload type 0) expected any ") &&
           TEXT_CONTAINS_ANY(value, "@llvm.masked.", "@llvm.ptr.annotation.");
}

static bool is_rule_of_extension(const Observation *observation, const Fault *fault) {
    const char *message = observation->tool->message;
    if (fault_is(fault, KIND_REFUSES_VALID))
        return names_unchecked_instruction(message);
    return fault_is(fault, KIND_INVALID_OUTPUT) && names_overloaded_intrinsic(message) &&
           module_has_unchecked_extension(observation->module);
}

static const Suppression RULE_OF_EXTENSION = {
    .name = "rule-of-extension",
    .target = "spirv-to-llvm",
    .reason = "The module breaks a typing rule of an extension, which the validator does not have.",
    .covers = is_rule_of_extension,
};

// A crash is a fault on any input, and is left to the doubts.
static bool breaks_unchecked_rule(const Observation *observation, const Fault *fault) {
    (void)fault;
    return observation->module && !verdict_is_crash(observation->tool->verdict) &&
           unchecked_rule_broken(observation->module);
}

const Suppression BREAKS_UNCHECKED_RULE = {
    .name = "breaks-unchecked-rule",
    .target = "spirv-to-llvm",
    .reason = "The module breaks a rule of SPIR-V that the validator does not check.",
    .covers = breaks_unchecked_rule,
};

// The verifier's first complaint is its first line, and the value that it is about is the second,
// unless a comment with a function's attributes comes between.
static bool is_mistyped_intrinsic(const Observation *observation, const Fault *fault) {
    char value[512];
    const char *message = observation->tool->message;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           TEXT_CONTAINS_ANY(message, "ntrinsic", "not defined with variable arguments") &&
           (sscanf(message, "%*[^\n] ;%*[^\n] %511[^\n]", value) == 1 ||
            sscanf(message, "%*[^\n] %511[^\n]", value) == 1) &&
           text_shows_intrinsic_of_module(value, observation->module);
}

static const Suppression MISTYPED_INTRINSIC = {
    .name = "mistyped-intrinsic",
    .target = "spirv-to-llvm",
    .reason = "The module gives a function the name of one of LLVM's intrinsics, but not its type.",
    .covers = is_mistyped_intrinsic,
};

// The verifier indents an instruction, and nothing else that it complains of. No call becomes
// an access chain or a phi, so a complaint about one of those has another cause.
static bool is_function_named_as_instruction(const Observation *observation, const Fault *fault) {
    char value[512];
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           sscanf(observation->tool->message, "%*[^\n]%*1[\n]%511[^\n]", value) == 1 &&
           text_starts_with(value, "  ") &&
           !TEXT_CONTAINS_ANY(value, " = getelementptr ", " = phi ") &&
           module_calls_function_named_as_instruction(observation->module);
}

static const Suppression FUNCTION_NAMED_AS_INSTRUCTION = {
    .name = "function-named-as-instruction",
    .target = "spirv-to-llvm",
    .reason =
        "The module calls a function named __spirv_*, which stands for an instruction that the "
        "validator never saw.",
    .covers = is_function_named_as_instruction,
};

static bool is_contradictory_inlining(const Observation *observation, const Fault *fault) {
    const uint32_t both = SpvFunctionControlInlineMask | SpvFunctionControlDontInlineMask;
    if (!fault_is(fault, KIND_INVALID_OUTPUT) ||
        !text_starts_with(observation->tool->message, "Attributes 'noinline and alwaysinline'"))
        return false;
    FOR_EACH_INSTRUCTION (each, observation->module)
        if (each->opcode == SpvOpFunction && (instruction_operand(each, 2) & both) == both)
            return true;
    return false;
}

static const Suppression CONTRADICTORY_INLINING = {
    .name = "contradictory-inlining",
    .target = "spirv-to-llvm",
    .reason = "A function asks for both Inline and DontInline, and the IR only repeats that.",
    .covers = is_contradictory_inlining,
};

static const char *doubt_about_kernel(const Observation *observation) {
    const Module *module = observation->module;
    const char *doubt = input_suits_consumer(observation) ? NULL : "OpenCL does not allow it";
    doubt = doubt ? doubt : doubt_about_function_names(module);
    return doubt ? doubt : doubt_about_module(observation);
}

static const IntendedChange *intended_change(const char *flag) {
    return option_intended_change(&READER_OPTIONS, flag);
}

const Profile spirv_to_llvm_profile = {
    // With extensions it writes untyped pointers, which the interpreter lacks.
    .spirv_writer_flags = NO_EXTENSIONS_OPTION,
    .intended_change = intended_change,
    .consumer_allows = opencl_allows,
    .suppressions =
        SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &UNKNOWN_TO_TRANSLATOR, &RULE_OF_EXTENSION,
                     &FORBIDDEN_BY_OPTION, &BREAKS_UNCHECKED_RULE, &MISTYPED_INTRINSIC,
                     &FUNCTION_NAMED_AS_INSTRUCTION, &CONTRADICTORY_INLINING),
    .doubt = doubt_about_kernel,
    .narrow_doubts = {DOUBT_RESERVED_NAME, DOUBT_NAME_OF_ENTRY_POINT},
    .trusts_operands = true,
    // Each user of a mistyped result draws its own complaint, and so does each decoration that a
    // group takes from another target.
    .overlooks = {&VECTOR_OF_VECTORS, &LANE_OF_BUILTIN, &DECORATION_GROUP, &GROUP_LOGIC_ON_VECTOR},
};
