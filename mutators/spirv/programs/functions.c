// Functions that a program calls, made when it first wants one.
#include "mutators/spirv/programs/program.h"

#include "mutators/spirv/parts/code.h"

void program_return(Program *program) {
    Id type = program->scope.return_type;
    if (id_is(program->module, type, SpvOpTypeVoid))
        program_emit(program, SpvOpReturn, 0, NO_WORDS);
    else
        program_emit(program, SpvOpReturnValue, 0, WORDS(program_expression(program, type, 1)));
}

static Id draw_parameter_type(Program *program) {
    Random *random = program->random;
    Id type = random_one_in(random, 4) ? program_aggregate_type(program, 1, false)
                                       : program_simple_type(program);
    return random_percent(random, program->style.uses_phis ? 25 : 70)
               ? build_pointer_type(program->builder, SpvStorageClassFunction, type)
               : type;
}

static void write_function(Program *program, Instruction *function) {
    Module *module = program->module;
    Instruction *entry = function_entry(function), *placeholder = entry->next;
    program->builder->cursor = placeholder;
    program->scope = (FunctionScope){.block = instruction_result(entry),
                                     .return_type = instruction_type(function),
                                     .may_return = true,
                                     .nesting = 1};
    for (Instruction *parameter = function->next; parameter != entry; parameter = parameter->next) {
        Id id = instruction_result(parameter),
           pointee = type_pointee(module, instruction_type(parameter));
        if (pointee)
            program_remember_place(program, (Place){id, pointee, SpvStorageClassFunction, true});
        else
            program_remember(program, id);
    }
    program_statements(program, 1 + random_below(program->random, 4));
    program_return(program);
    module_remove(module, placeholder);
}

// A function is listed only once it is whole, so none calls itself.
static const Instruction *new_function(Program *program, Id result) {
    Id parameters[PARAMETERS_MAX];
    size_t count = random_below(program->random, PARAMETERS_MAX + 1);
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
    Id pointee = type_pointee(program->module, type);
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
                                                             : program_simple_type(program));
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
