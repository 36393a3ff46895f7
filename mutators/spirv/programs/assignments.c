// Statements that add no block: declarations, assignments and whole copies.
#include "mutators/spirv/programs/stages.h"

static Id draw_expression(Program *program, Id type) {
    return program_expression(program, type, program->style.expression_depth);
}

Id program_value_type(Program *program) {
    return program_has(program, "aggregate values") && random_one_in(program->random, 3)
               ? program_aggregate_type(program, 2, false)
               : program_simple_type(program);
}

static void compute(Program *program) {
    Id value = draw_expression(program, program_value_type(program));
    if (random_one_in(program->random, 2))
        program_observe(program, value);
}

static void declare(Program *program) {
    Place place = program_variable(program, SpvStorageClassFunction, program_value_type(program));
    if (random_one_in(program->random, 2))
        program_store(program, place, draw_expression(program, place.type));
}

static bool has_layout(uint32_t storage) {
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPushConstant ||
           storage == SpvStorageClassPhysicalStorageBuffer ||
           storage == SpvStorageClassShaderRecordBufferKHR;
}

// Constants and operations on a type with a layout would be invalid in newer versions.
void program_assign(Program *program, Place place) {
    Id plain =
        has_layout(place.storage) ? program_type_without_layout(program, place.type) : place.type;
    Id value = program_convert(program, draw_expression(program, plain), place.type);
    if (value)
        program_store(program, place, value);
}

static void assign(Program *program) {
    Place place;
    if (!program_place(program, true, !random_one_in(program->random, 4), &place)) {
        declare(program);
        return;
    }
    if (place.storage != SpvStorageClassOutput && random_one_in(program->random, 3))
        program_remember(program, program_load(program, place));
    program_assign(program, place);
}

// A front end copies an array or a struct whole, to pass it or to subscript it.
static void copy_whole(Program *program) {
    Random *random = program->random;
    Place source;
    if (!program_place(program, false, false, &source))
        return;
    bool is_plain =
        source.storage == SpvStorageClassFunction || source.storage == SpvStorageClassPrivate;
    Id type = is_plain && !random_one_in(random, 4)
                  ? source.type
                  : program_type_without_layout(program, source.type);
    Place copy = {build_variable(program->builder, SpvStorageClassFunction, type), type,
                  SpvStorageClassFunction, random_one_in(random, 4)};
    if (type == source.type && source.storage != SpvStorageClassPhysicalStorageBuffer &&
        random_one_in(random, 4)) {
        program_emit(program, SpvOpCopyMemory, 0, WORDS(copy.pointer, source.pointer));
    } else {
        Id value = program_load(program, source);
        value = type != source.type && module_minor_version(program->module) >= 4 &&
                        random_one_in(random, 2)
                    ? program_emit(program, SpvOpCopyLogical, type, WORDS(value))
                    : program_convert(program, value, type);
        program_store(program, copy, value ? value : build_null(program->builder, type));
    }
    program_remember_place(program, copy);
}

// A variable of the same type in another storage class, or another buffer.
static Place declare_twin(Program *program, Place variable) {
    if (has_layout(variable.storage)) {
        Place buffer =
            program_declare_binding(program, SpvStorageClassStorageBuffer, variable.type);
        buffer.is_writable = true;
        program_remember_place(program, buffer);
        return buffer;
    }
    uint32_t storage = program->is_kernel || random_one_in(program->random, 3)
                           ? SpvStorageClassFunction
                       : program_is_in(program, COMPUTE) && random_one_in(program->random, 2)
                           ? SpvStorageClassWorkgroup
                           : SpvStorageClassPrivate;
    return program_variable(program, storage, variable.type);
}

static bool can_have_twin(const Program *program, Place variable) {
    if (has_layout(variable.storage))
        return module_decoration(program->module, variable.type, SpvDecorationBlock);
    bool is_interface =
        variable.storage == SpvStorageClassInput || variable.storage == SpvStorageClassOutput;
    return type_is_plain_data(program->module, variable.type) &&
           !(is_interface &&
             module_decoration(program->module, program_descriptor_type(program, variable.type),
                               SpvDecorationBlock));
}

// Copies a part of a variable to the same part of its twin, or back.
static void copy_across(Program *program) {
    Place variable;
    bool copies_back = random_one_in(program->random, 2);
    if (!program_pick_variable(program, copies_back, &variable) ||
        !can_have_twin(program, variable))
        return;
    Place twin = declare_twin(program, variable);
    Selector selector = program_draw_selector(program, variable, false);
    Place target = program_select(program, copies_back ? variable : twin, &selector);
    Place source = program_select(program, copies_back ? twin : variable, &selector);
    if (!type_is_plain_data(program->module, source.type))
        return;
    if (random_one_in(program->random, 3))
        program_add_memory_operands(
            program,
            build_code(program->builder, SpvOpCopyMemory, 0, WORDS(target.pointer, source.pointer)),
            target);
    else
        program_store(program, target, program_load(program, source));
}

static void call(Program *program) {
    program_remember(program, program_call(program, 0, 1));
}

void program_simple_statement(Program *program) {
    static void (*const simple_statements[])(Program *) = {compute,
                                                           compute,
                                                           compute,
                                                           assign,
                                                           assign,
                                                           assign,
                                                           assign,
                                                           declare,
                                                           copy_whole,
                                                           copy_across,
                                                           call,
                                                           program_atomic_statement,
                                                           program_stage_statement};
    PROGRAM_ITEM(program, simple_statements)(program);
}
