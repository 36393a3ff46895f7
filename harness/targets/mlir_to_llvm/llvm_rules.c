// Rules of LLVM's language reference that the llvm dialect's verifier leaves to LLVM's. Each is
// about something that the input states and the translation only copies.
#include "base/memory.h"
#include "base/text.h"
#include "harness/targets/mlir_to_llvm/mlir_to_llvm.h"

typedef struct {
    const char *complaint; // in the first sentence of LLVM's verifier
    const char *stated;    // in the input. Without it, the translation has made the fault
} Rule;

static const Rule RULES[] = {
    // Linkage, aliases and module flags.
    {"'common' global m", "common"},
    {"Declaration may not be in a Comdat", "comdat"},
    {"appending linkage", "appending"},
    {"Global is external, but doesn't have", "llvm.mlir.global"},
    {"Alias must point to a definition", "llvm.mlir.alias"},
    {"Alias cannot point to an interposable alias", "llvm.mlir.alias"},
    {"Aliases cannot form a cycle", "llvm.mlir.alias"},
    {"available_externally alias must point to", "available_externally"},
    {"IFunc resolver must be a definition", "llvm.mlir.ifunc"},
    {"function declaration may not have a !prof", "function_entry_count"},
    {"module flag identifiers must be unique", "llvm.module_flags"},

    // Calls and attributes. The dialect compares a call with its callee, but not an invoke.
    {"Calling convention ", "cc"},
    {"calling convention does not permit calls", "cc"},
    {"cannot guarantee tail call due to", "musttail"},
    {"musttail call must precede a ret", "musttail"},
    {"applied to incompatible type", "llvm.range"},
    {"for 'returned' attribute", "llvm.returned"},
    {"Incorrect number of arguments passed", "llvm.invoke"},
    {"Call parameter type does not match", "llvm.invoke"},

    // Types and sizes. "vector<[" starts a scalable vector.
    {"huge alignment values", "align"},
    {"atomic memory access' ", "atomic"},
    {"atomic memory access' ", "llvm.cmpxchg"},
    {"Cannot allocate unsized type", "vector<["},
    {"loading unsized types", "vector<["},
    {"storing unsized types", "vector<["},
    {"GEP into unsized type", "vector<["},
    {"Global variable initializer must be sized", "vector<["},
    {"Globals cannot contain scalable types", "vector<["},
    {"getelementptr cannot target structure that contains scalable vector", "vector<["},
    {"second argument bitwidth must match pointer index", "llvm.intr.ptrmask"},
    {"source and dest must both be vector or scalar", "vector<"},

    // Operands that must be particular constants.
    {"Invalid shufflevector operands", "llvm.shufflevector"},
    {"immarg operand has non-immediate parameter", "intr"},
    {"llvm.threadlocal.address ", "threadlocal.address"},
    {"info argument of llvm.coro.id", "llvm.intr.coro.id"},
    {"assume with operand bundles must have i1 true", "llvm.intr.assume"},
    {"Stride must be greater or equal", "llvm.intr.matrix"},
    {"would overrun", "llvm.intr.vector"},
};

static bool breaks_llvm_rule(const Observation *observation, const Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT) || !text_equal(fault->culprit, MLIR_STAGE_TRANSLATE))
        return false;
    Bytes sentence = llvm_first_complaint(fault->complaint->message);
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (bytes_hold(sentence, rule->complaint) && bytes_hold(observation->input, rule->stated))
            return true;
    return false;
}

const Suppression BREAKS_LLVM_RULE = {
    .name = "breaks-llvm-rule",
    .target = "mlir-to-llvm",
    .reason = "The input states what LLVM forbids, and the llvm dialect leaves that check to LLVM.",
    .covers = breaks_llvm_rule,
};
