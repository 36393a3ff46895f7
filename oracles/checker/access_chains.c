// Access chains: the core's four (3.3.8), the untyped ones, and OpRawAccessChainNV.
#include "base/memory.h"
#include "base/text.h"
#include "oracles/checker/rules.h"
#include "spirv/types.h"

#include <string.h>

typedef enum { FORM_TYPED, FORM_UNTYPED, FORM_RAW } Form;

typedef struct {
    const char *name;
    Form form;
    bool has_element;
} Chain;

static const Chain chains[] = {
    {"OpAccessChain", FORM_TYPED, false},
    {"OpInBoundsAccessChain", FORM_TYPED, false},
    {"OpPtrAccessChain", FORM_TYPED, true},
    {"OpInBoundsPtrAccessChain", FORM_TYPED, true},
    {"OpUntypedAccessChainKHR", FORM_UNTYPED, false},
    {"OpUntypedInBoundsAccessChainKHR", FORM_UNTYPED, false},
    {"OpUntypedPtrAccessChainKHR", FORM_UNTYPED, true},
    {"OpUntypedInBoundsPtrAccessChainKHR", FORM_UNTYPED, true},
    {"OpRawAccessChainNV", FORM_RAW, false},
};

static const Chain *chain_of(const GrammarEntry *operation) {
    if (!strstr(operation->name, "AccessChain"))
        return NULL;
    for (size_t index = 0; index < COUNT_OF(chains); index++)
        if (text_equal(operation->name, chains[index].name))
            return &chains[index];
    return NULL;
}

static bool is_known_non_pointer(const Module *module, Id type) {
    return type_is_core(module, type) && !type_is_pointer(module, type, NULL);
}

static bool is_known_non_integer(const Check *check, size_t argument) {
    Id type = check_argument_type(check, argument);
    return type && !id_is(check->module, type, SpvOpTypeInt);
}

// A validator checks the raw form in code of its own, so its gaps are other findings.
static bool check_pointers(const Check *check, size_t base_argument, bool is_raw) {
    const Module *module = check->module;
    Id base_type = value_type(module, check_argument(check, base_argument));
    if (is_known_non_pointer(module, check->result_type))
        return check_breach(check, "result type of an access chain",
                            "Result Type must be a pointer");
    if (is_known_non_pointer(module, base_type))
        return check_breach(check,
                            is_raw ? "base of a raw access chain" : "base of an access chain",
                            "Base must be a pointer");
    uint32_t result_storage;
    uint32_t base_storage;
    if (type_is_pointer(module, check->result_type, &result_storage) &&
        type_is_pointer(module, base_type, &base_storage) && result_storage != base_storage)
        return check_breach(check,
                            is_raw ? "storage class of a raw access chain"
                                   : "storage class of an access chain",
                            "Result Type must have the storage class of Base");
    return false;
}

// Moves `type` on by one index, to 0 if the outcome is unknown.
static bool check_index(const Check *check, size_t argument, Id *type) {
    const Module *module = check->module;
    Id index = check_argument(check, argument);
    if (is_known_non_integer(check, argument))
        return check_breach(check, "index type of an access chain",
                            "each index must be a scalar integer");
    Id outer = *type;
    *type = 0;
    if (!type_is_core(module, outer))
        return false;
    uint64_t member = 0;
    if (id_is(module, outer, SpvOpTypeStruct)) {
        if (!constant_integer(module, index, &member))
            return check_argument_type(check, argument) &&
                   check_breach(check, "structure index of an access chain",
                                "an index into a structure must be an OpConstant");
        // SPV_INTEL_long_composites declares further members in the next instruction.
        if (instruction_is(module_definition(module, outer)->next, SpvOpTypeStructContinuedINTEL))
            return false;
        if (member >= type_member_count(module, outer))
            return check_breach(check, "structure member of an access chain",
                                "an index into a structure must select one of its members");
    }
    *type = type_member(module, outer, (uint32_t)member);
    return *type == 0 && check_breach(check, "depth of an access chain",
                                      "no index may remain once a non-composite type is reached");
}

static bool check_walk(const Check *check, const Chain *chain) {
    const Module *module = check->module;
    bool is_untyped = chain->form == FORM_UNTYPED;
    size_t argument = is_untyped ? 2 : 1;
    // The text gives Element no type, but calls it "a signed count of elements".
    if (chain->has_element && is_known_non_integer(check, argument++))
        return check_breach(check, "element of a pointer access chain",
                            "Element must be a scalar integer");
    Id type =
        is_untyped ? check_argument(check, 0) : type_pointee(module, check_argument_type(check, 0));
    for (; argument < check->arguments.count; argument++)
        if (check_index(check, argument, &type))
            return true;
    Id pointee = type_pointee(module, check->result_type);
    return !is_untyped && type && pointee && type != pointee &&
           check_breach(check, "pointee of an access chain",
                        "Result Type must point to the type that the indexes reach");
}

static bool check_raw_offsets(const Check *check) {
    enum { STRIDE = 1, OFFSET = 3 };
    for (size_t argument = STRIDE; argument <= OFFSET; argument++)
        if (is_known_non_integer(check, argument))
            return check_breach(check, "offsets of a raw access chain",
                                "Stride, Index and Offset must be scalar integers");
    return false;
}

bool check_access_chain(const Check *check) {
    const Chain *chain = chain_of(check->operation);
    if (!chain)
        return false;
    bool is_raw = chain->form == FORM_RAW;
    if (!check_pointers(check, chain->form == FORM_UNTYPED ? 1 : 0, is_raw) &&
        !(is_raw ? check_raw_offsets(check) : check_walk(check, chain)))
        return false;
    if (chain->form != FORM_TYPED)
        check->breach->source = is_raw ? "SPV_NV_raw_access_chains" : "SPV_KHR_untyped_pointers";
    return true;
}
