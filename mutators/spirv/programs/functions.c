// Functions that a program calls, made when it first wants one.
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/programs/stages.h"

void program_return(Program *program) {
    Id type = program->scope.return_type;
    if (id_is(program->module, type, SpvOpTypeVoid))
        program_emit(program, SpvOpReturn, 0, NO_WORDS);
    else
        program_emit(program, SpvOpReturnValue, 0, WORDS(program_expression(program, type, 1)));
}

static Id draw_parameter_type(Program *program) {
    Random *random = program->random;
    Place descriptor;
    if (random_one_in(random, 2) &&
        program_pick_descriptor(program, random_one_in(random, 4), &descriptor) &&
        id_is(program->module, descriptor.pointer, SpvOpVariable)) {
        Id handle = program_descriptor_type(program, descriptor.type);
        return random_one_in(random, 3)
                   ? handle
                   : build_pointer_type(program->builder, SpvStorageClassUniformConstant, handle);
    }
    Id type = random_one_in(random, 4) ? program_aggregate_type(program, 1, false)
                                       : program_simple_type(program);
    return random_percent(random, program->style.uses_phis ? 25 : 70)
               ? build_pointer_type(program->builder, SpvStorageClassFunction, type)
               : type;
}

// Front ends leave the merge block of such a selection unreachable.
static void return_from_both_arms(Program *program) {
    Module *module = program->module;
    Id condition = program_condition(program), merge = module_new_id(module);
    Id arms[] = {module_new_id(module), module_new_id(module)};
    program_emit(program, SpvOpSelectionMerge, 0, WORDS(merge, 0));
    program_emit(program, SpvOpBranchConditional, 0, WORDS(condition, arms[0], arms[1]));
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        ScopeMark mark = program->scope.count;
        program_label(program, arms[i]);
        if (i == 0 || !random_one_in(program->random, 2) || !program_stage_exit(program))
            program_return(program);
        program->scope.count = mark;
    }
    program_label(program, merge);
    program_emit(program, SpvOpUnreachable, 0, NO_WORDS);
}

static void remember_parameter(Program *program, const Instruction *parameter) {
    Id id = instruction_result(parameter), type = instruction_type(parameter);
    uint32_t storage;
    if (type_is_pointer(program->module, type, &storage))
        program_remember_place(program, (Place){id, type_pointee(program->module, type), storage,
                                                storage == SpvStorageClassFunction});
    else if (type_is_plain_data(program->module, type))
        program_remember(program, id);
    else
        program_remember_place(program, (Place){id, type, SpvStorageClassUniformConstant, false});
}

static void write_function(Program *program, Instruction *function) {
    Module *module = program->module;
    Instruction *entry = function_entry(function), *placeholder = entry->next;
    program->builder->cursor = placeholder;
    program->scope = (FunctionScope){.block = instruction_result(entry),
                                     .return_type = instruction_type(function),
                                     .may_return = true,
                                     .nesting = 1};
    for (Instruction *parameter = function->next; parameter != entry; parameter = parameter->next)
        remember_parameter(program, parameter);
    program_statements(program, 1 + random_below(program->random, 4));
    if (random_one_in(program->random, 6))
        return_from_both_arms(program);
    else
        program_return(program);
    module_remove(module, placeholder);
}

// A function is listed only once it is whole, so none calls itself.
static const Instruction *new_function(Program *program, Id result) {
    Id parameters[PARAMETERS_MAX];
    size_t count = program_count(program, 4, PARAMETERS_MAX + 1) - 1;
    for (size_t i = 0; i < count; i++)
        parameters[i] = draw_parameter_type(program);
    Instruction *function = build_function(program->builder, result, (Words){parameters, count});
    if (random_one_in(program->random, 6))
        instruction_set(function, 2, 1U << random_below(program->random, 2));

    FunctionScope caller = program->scope;
    Instruction *cursor = program->builder->cursor;
    Place results = program->results;
    // A kernel gets its results as a parameter, which no other function can see.
    program->results = program->is_kernel ? (Place){0} : results;
    program->budget--;
    write_function(program, function);
    program->results = program->is_kernel ? results : program->results;
    program->scope = caller;
    program->builder->cursor = cursor;
    if (program->function_count < FUNCTIONS_MAX)
        program->functions[program->function_count++] = function;
    return function;
}

static Id argument(Program *program, Id type, unsigned depth) {
    Id pointee = type_pointee(program->module, type),
       descriptor = program_descriptor_argument(program, type);
    if (descriptor)
        return descriptor;
    if (!pointee)
        return program_operand(program, type, depth);
    Place copy = program_variable(program, SpvStorageClassFunction, pointee);
    if (random_one_in(program->random, 2))
        program_store(program, copy, program_expression(program, pointee, depth));
    return copy.pointer;
}

Id program_call(Program *program, Id type, unsigned depth) {
    Random *random = program->random;
    const Instruction *function = NULL;
    for (size_t i = 0, fitting = 0; i < program->function_count; i++)
        if ((!type || instruction_type(program->functions[i]) == type) &&
            random_one_in(random, ++fitting))
            function = program->functions[i];
    if (program->budget > 0 && program->function_count < FUNCTIONS_MAX &&
        (!function || random_one_in(random, 3)))
        function =
            new_function(program, type                       ? type
                                  : random_one_in(random, 2) ? build_void_type(program->builder)
                                                             : program_value_type(program));
    if (!function)
        return 0;
    Id operands[1 + PARAMETERS_MAX] = {instruction_result(function)};
    Words types = function_parameter_types(program->module, function);
    for (size_t i = 0; i < types.count; i++)
        operands[1 + i] = argument(program, types.data[i], depth);
    Id result = program_emit(program, SpvOpFunctionCall, instruction_type(function),
                             (Words){operands, 1 + types.count});
    return id_is(program->module, instruction_type(function), SpvOpTypeVoid) ? 0 : result;
}
