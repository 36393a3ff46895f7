// Changes a callee's target, name, body or signature, and keeps its calls in step.
#include "base/text.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/slots.h"
#include "mutators/spirv/reduction/steps.h"

#include <string.h>

static bool makes_calls(Instruction *function) {
    for (const Instruction *inner = function_end(function); inner != function;
         inner = inner->previous)
        if (inner->opcode == SpvOpFunctionCall)
            return true;
    return false;
}

// Leaves the cursor before the call. NULL unless the callee is a function other than the caller.
static Instruction *pick_callee(Builder *builder, Instruction **call) {
    *call = pick_or_build_call(builder);
    Instruction *callee =
        module_definition(builder->module, instruction_operand(*call, CALLEE_OPERAND));
    return instruction_is(callee, SpvOpFunction) && callee != enclosing_function(*call) ? callee
                                                                                        : NULL;
}

// A function that makes no calls cannot close a cycle.
static bool add_call(Builder *builder) {
    build_cursor(builder);
    Instruction *callee = builder_pick_opcode(builder, SpvOpFunction);
    if (!callee || callee == enclosing_function(builder->cursor) || makes_calls(callee) ||
        function_is_entry_point(builder->module, callee))
        callee = build_random_function(builder);
    Instruction *call = build_call(builder, callee);
    if (call)
        code_keep_alive(builder, instruction_result(call));
    return call != NULL;
}

static bool retarget_call(Builder *builder) {
    Instruction *call;
    const Instruction *callee = pick_callee(builder, &call);
    if (!callee)
        return false;
    Words parameters = function_parameter_types(builder->module, callee);
    call->operands[CALLEE_OPERAND] =
        instruction_result(build_function(builder, instruction_type(callee), parameters));
    return true;
}

// Consumers give a meaning to the names of built-in functions, and parse their mangling.
static Words random_function_name(Builder *builder) {
    static const char *const stems[] = {"f",
                                        "main",
                                        "printf",
                                        "dot",
                                        "barrier",
                                        "get_global_id",
                                        "abs",
                                        "select",
                                        "atomic_add",
                                        "read_imagef",
                                        "vload4",
                                        "convert_int",
                                        "llvm.trap",
                                        "llvm.fabs",
                                        "llvm.memcpy",
                                        "spirv.llvm_bswap_i32",
                                        "__spirv_ocl_sqrt",
                                        "__spirv_BuiltInWorkDim",
                                        "__spirv_",
                                        "",
                                        "gl_Position"};
    static const char *const parameters[] = {"v", "i", "j", "ff", "Dv4_f", "PU3AS1ii", "Dh", ""};
    Random *random = builder->random;
    char stem[80];
    if (random_one_in(random, 3))
        TEXT_FORMAT(stem, "__spirv_%s",
                    grammar_opcodes.entries[random_below(random, grammar_opcodes.count)].name + 2);
    else
        TEXT_COPY(stem, RANDOM_ITEM(random, stems));
    if (random_one_in(random, 2))
        return module_text_words(builder->module, stem);
    char mangled[128];
    TEXT_FORMAT(mangled, "_Z%zu%s%s", strlen(stem), stem, RANDOM_ITEM(random, parameters));
    return module_text_words(builder->module, mangled);
}

static void set_linkage(Builder *builder, Id function, Words name, uint32_t linkage) {
    Module *module = builder->module;
    Instruction *old = module_decoration(module, function, SpvDecorationLinkageAttributes);
    if (old)
        module_remove(module, old);
    Instruction *decoration = build_in_section(
        builder, SpvOpDecorate, WORDS(function, SpvDecorationLinkageAttributes, linkage));
    instruction_splice(module, decoration, 2, 0, name);
    build_support_for(builder, decoration);
}

static bool allows_linkage(const Builder *builder) {
    return !text_starts_with(builder->environment, "vulkan");
}

static bool rename_callee(Builder *builder) {
    Instruction *call;
    Instruction *callee = pick_callee(builder, &call);
    if (!callee)
        return false;
    Id id = instruction_result(callee);
    Words name = random_function_name(builder);
    FOR_EACH_INSTRUCTION (old, builder->module)
        if (old->opcode == SpvOpName && instruction_operand(old, 0) == id)
            module_remove(builder->module, old);
    instruction_splice(builder->module, build_in_section(builder, SpvOpName, WORDS(id)), 1, 0,
                       name);
    if (allows_linkage(builder))
        set_linkage(builder, id, name,
                    function_entry(callee) ? SpvLinkageTypeExport : SpvLinkageTypeImport);
    return true;
}

static bool import_callee(Builder *builder) {
    Instruction *call;
    Instruction *callee = allows_linkage(builder) ? pick_callee(builder, &call) : NULL;
    if (!callee)
        return false;
    set_linkage(builder, instruction_result(callee), random_function_name(builder),
                SpvLinkageTypeImport);
    function_strip_body(builder, callee);
    return true;
}

static bool add_parameter(Builder *builder) {
    Module *module = builder->module;
    Instruction *call;
    Instruction *callee = pick_callee(builder, &call);
    Instruction *old = module_definition(module, instruction_operand(callee, SIGNATURE_OPERAND));
    if (!instruction_is(old, SpvOpTypeFunction))
        return false;
    Id type = build_random_type(builder, 2);
    Instruction *signature = instruction_copy(module, old);
    instruction_splice(module, signature, 2, 0, WORDS(type));
    instruction_set(callee, SIGNATURE_OPERAND,
                    build_global(builder, SpvOpTypeFunction, 0, instruction_words(signature, 1)));
    module_insert(module, callee->next,
                  build_detached(builder, SpvOpFunctionParameter, type, NO_WORDS));
    Id argument = build_random_constant(builder, type);
    FOR_EACH_INSTRUCTION (other, module)
        if (other->opcode == SpvOpFunctionCall &&
            instruction_operand(other, CALLEE_OPERAND) == instruction_result(callee))
            instruction_splice(module, other, FIRST_ARGUMENT_OPERAND, 0, WORDS(argument));
    return true;
}

static bool change_signature(Builder *builder) {
    Instruction *parameter = builder_pick_opcode(builder, SpvOpFunctionParameter);
    if (!parameter || !type_is_plain_data(builder->module, instruction_type(parameter)) ||
        random_one_in(builder->random, 2))
        return add_parameter(builder);
    Pruning pruning = pruning_start(builder->module);
    step_remove_parameter(&pruning, parameter);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    return true;
}

// Passes an operand through a new function that returns it.
static bool pass_through_call(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    Instruction *function = build_function(builder, slot.type, WORDS(slot.type));
    instruction_set(function_entry(function)->next, 0, instruction_result(function->next));
    function->operands[2] = random_below(builder->random, 3); // None, Inline or DontInline
    instruction_set(slot.user, slot.index,
                    build_operation(builder, SpvOpFunctionCall, slot.type,
                                    WORDS(instruction_result(function), slot.value)));
    return true;
}

static bool inline_call(Builder *builder) {
    Instruction *call = builder_pick_opcode(builder, SpvOpFunctionCall);
    if (!call)
        return false;
    Pruning pruning = pruning_start(builder->module);
    step_inline(&pruning, call);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    return call->marked;
}

static const SpirvMutation mutations[] = {
    PRESERVING("call-add", 3, add_call, "call a function of the module, or a new one"),
    PRESERVING("call-retarget", 1, retarget_call, "call a new function of the same signature"),
    PRESERVING("call-rename", 2, rename_callee, "name a callee like a built-in function"),
    PRESERVING("call-import", 2, import_callee, "turn a callee into an imported declaration"),
    PRESERVING("call-signature", 2, change_signature,
               "add or remove a parameter and its arguments"),
    PRESERVING("call-through", 2, pass_through_call, "pass an operand through a new function"),
    PRESERVING("call-inline", 1, inline_call, "inline a callee that has one block"),
};

const MutationGroup call_mutations = MUTATION_GROUP(mutations);
