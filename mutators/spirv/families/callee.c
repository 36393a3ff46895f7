// Calls that have no proper callee, or do not fit it.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/mismatches.h"

static Instruction *callee_of(const Builder *builder, const Instruction *call) {
    Instruction *callee =
        module_definition(builder->module, instruction_operand(call, CALLEE_OPERAND));
    return instruction_is(callee, SpvOpFunction) ? callee : NULL;
}

static bool set_callee(Instruction *call, Id callee) {
    instruction_set(call, CALLEE_OPERAND, callee);
    return call != NULL;
}

static bool call_zero(Builder *builder) {
    return set_callee(pick_or_build_call(builder), 0);
}

static bool call_undefined_id(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    return set_callee(call, mismatched_undefined_id(builder));
}

// Of the callee's own type, a pointer to that, or an ordinary type.
static bool call_null(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    Id type = instruction_operand(callee_of(builder, call), SIGNATURE_OPERAND);
    if (!type || random_one_in(builder->random, 3))
        type = build_random_type(builder, 0);
    if (random_one_in(builder->random, 2))
        type = build_pointer_type(builder, SpvStorageClassFunction, type);
    return set_callee(call, random_one_in(builder->random, 2) ? build_null(builder, type)
                                                              : build_undef(builder, type));
}

static bool call_non_function(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    Id callee = mismatched_id(builder);
    if (id_is(builder->module, callee, SpvOpFunction))
        callee = instruction_result(call);
    return set_callee(call, callee);
}

static bool call_declaration(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    Instruction *callee = callee_of(builder, call);
    if (!function_entry(callee) || callee == enclosing_function(call))
        return false;
    function_strip_body(builder, callee);
    return true;
}

// The callee calls itself, or its caller.
static bool call_recursively(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    Instruction *caller = enclosing_function(call);
    Instruction *callee = callee_of(builder, call);
    if (!caller)
        return false;
    if (!code_place_at_end(builder, function_entry(callee)))
        return build_call(builder, caller) != NULL;
    return build_call(builder, random_one_in(builder->random, 3) ? caller : callee) != NULL;
}

static bool mismatch_arguments(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    if (!call)
        return false;
    size_t count = call->count - (size_t)FIRST_ARGUMENT_OPERAND;
    size_t index = FIRST_ARGUMENT_OPERAND + random_below(builder->random, count);
    unsigned choice = count ? random_below(builder->random, 5) : 0;
    if (choice == 0)
        instruction_append(builder->module, call, mismatched_value(builder, 0));
    else if (choice == 1)
        instruction_splice(builder->module, call, index, 1, NO_WORDS);
    else if (choice == 2)
        call->operands[index] = mismatched_typeless_id(builder);
    else
        call->operands[index] =
            mismatched_value(builder, value_type(builder->module, call->operands[index]));
    return true;
}

// At the call, in the callee's header, or in what it returns.
static bool mismatch_return_type(Builder *builder) {
    Instruction *call = pick_or_build_call(builder);
    if (!call)
        return false;
    Instruction *callee = callee_of(builder, call);
    Id type = mismatched_type(builder, instruction_type(call));
    Instruction *last = callee ? function_end(callee)->previous : NULL;
    if (last && opcode_ends_block(last->opcode) && random_one_in(builder->random, 4)) {
        Id value = build_undef(builder, type);
        instruction_rewrite(builder->module, last, SpvOpReturnValue, WORDS(value));
        return true;
    }
    call->operands[0] = type;
    if (random_one_in(builder->random, 3))
        instruction_set(callee, 0, type);
    return true;
}

static bool mismatch_parameters(Builder *builder) {
    Instruction *callee = callee_of(builder, pick_or_build_call(builder));
    if (!callee)
        return false;
    Instruction *first = callee->next;
    unsigned choice =
        instruction_is(first, SpvOpFunctionParameter) ? random_below(builder->random, 3) : 0;
    Id type = mismatched_type(builder, instruction_type(first));
    if (choice == 0)
        module_insert(builder->module, first,
                      build_detached(builder, SpvOpFunctionParameter, type, NO_WORDS));
    else if (choice == 1)
        instruction_set(first, 0, type);
    else
        module_remove(builder->module, first);
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("callee-zero", 1, call_zero, "call id 0"),
    BREAKING("callee-undefined", 1, call_undefined_id, "call an id that nothing defines"),
    BREAKING("callee-null", 2, call_null, "call a null constant or an undefined value"),
    BREAKING("callee-not-function", 3, call_non_function, "call something that is no function"),
    BREAKING("callee-declaration", 2, call_declaration, "take the body from a called function"),
    BREAKING("callee-recursion", 2, call_recursively, "close a cycle in the call graph"),
    BREAKING("callee-arguments", 3, mismatch_arguments,
             "pass too many, too few or wrong arguments"),
    BREAKING("callee-return", 2, mismatch_return_type, "disagree about a return type"),
    BREAKING("callee-parameters", 2, mismatch_parameters,
             "make a function's parameters differ from its type"),
};

const MutationGroup callee_mutations = MUTATION_GROUP(mutations);
