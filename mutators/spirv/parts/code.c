#include "mutators/spirv/parts/code.h"

#include "base/memory.h"
#include "mutators/spirv/reduction/pruning.h"

enum { ARGUMENTS_MAX = 16 };

bool code_place_before(Builder *builder, Instruction *user) {
    Instruction *label = enclosing_label(user);
    if (!label || label == user || user->opcode == SpvOpPhi || user->opcode == SpvOpVariable ||
        user->opcode == SpvOpFunctionEnd)
        return false;
    builder->cursor = instruction_is_merge(user->previous) ? user->previous : user;
    return true;
}

bool code_place_at_end(Builder *builder, Instruction *label) {
    if (!instruction_is(label, SpvOpLabel))
        return false;
    Instruction *last = label->next;
    while (last && last->opcode != SpvOpLabel && !opcode_ends_block(last->opcode))
        last = last->next;
    return last && code_place_before(builder, last);
}

void code_keep_alive(Builder *builder, Id value) {
    Id type = value_type(builder->module, value);
    if (!type_is_plain_data(builder->module, type))
        return;
    uint32_t storage = builder_is_kernel(builder) || random_one_in(builder->random, 2)
                           ? SpvStorageClassFunction
                           : SpvStorageClassPrivate;
    build_code(builder, SpvOpStore, 0, WORDS(build_variable(builder, storage, type), value));
}

bool function_is_entry_point(const Module *module, const Instruction *function) {
    for (const Instruction *entry = module->first; entry && entry->opcode != SpvOpFunction;
         entry = entry->next)
        if (entry->opcode == SpvOpEntryPoint &&
            instruction_operand(entry, 1) == instruction_result(function))
            return true;
    return false;
}

Words function_parameter_types(const Module *module, const Instruction *function) {
    Id signature = instruction_operand(function, SIGNATURE_OPERAND);
    return instruction_words(module_definition(module, signature), 2);
}

void function_strip_body(Builder *builder, Instruction *function) {
    Module *module = builder->module;
    Instruction *end = function_end(function);
    Pruning pruning = pruning_start(module);
    for (Instruction *inner = function_entry(function); inner && inner != end; inner = inner->next)
        pruning_remove(inner);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    Instruction *first = module_find(module, SpvOpFunction);
    if (!function->marked && first != function)
        instructions_move(module, function, function_end(function), first);
    builder->cursor = NULL;
}

Instruction *build_random_function(Builder *builder) {
    Random *random = builder->random;
    Id types[3] = {0};
    size_t count = random_below(random, COUNT_OF(types) + 1);
    Id result = random_one_in(random, 3) ? build_void_type(builder) : build_random_type(builder, 1);
    for (size_t index = 0; index < count; index++) {
        bool like_result = !id_is(builder->module, result, SpvOpTypeVoid) && index == 0;
        types[index] = like_result ? result : build_random_type(builder, 1);
        if (random_one_in(random, 4))
            types[index] = build_pointer_type(builder, SpvStorageClassFunction, types[index]);
    }
    Instruction *function = build_function(builder, result, (Words){types, count});
    if (types[0] == result)
        instruction_set(function_entry(function)->next, 0, instruction_result(function->next));
    return function;
}

// With logical addressing a pointer argument must be a variable, and not a part of one.
static Id build_argument(Builder *builder, Id type) {
    uint32_t storage;
    Id pointee = type_pointee(builder->module, type);
    if (!pointee || builder_is_kernel(builder) ||
        !type_is_pointer(builder->module, type, &storage) || storage != SpvStorageClassFunction)
        return build_value(builder, type);
    Id variable = build_variable(builder, storage, pointee);
    instruction_set(module_definition(builder->module, variable), 0, type);
    return variable;
}

Instruction *build_call(Builder *builder, const Instruction *function) {
    Words types = function_parameter_types(builder->module, function);
    if (types.count > ARGUMENTS_MAX)
        return NULL;
    Id operands[1 + ARGUMENTS_MAX] = {instruction_result(function)};
    for (size_t index = 0; index < types.count; index++)
        operands[1 + index] = build_argument(builder, types.data[index]);
    return build_code(builder, SpvOpFunctionCall, instruction_type(function),
                      (Words){operands, 1 + types.count});
}

Instruction *pick_or_build_call(Builder *builder) {
    Instruction *call = builder_pick_opcode(builder, SpvOpFunctionCall);
    if (!call || call->count <= CALLEE_OPERAND || random_one_in(builder->random, 8)) {
        build_cursor(builder); // first, so that the new function does not call itself
        call = build_call(builder, build_random_function(builder));
    }
    return call && code_place_before(builder, call) ? call : NULL;
}
