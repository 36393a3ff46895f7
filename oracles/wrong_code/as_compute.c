#include "oracles/wrong_code/as_compute.h"

#include "oracles/wrong_code/driver_record.h"
#include "oracles/wrong_code/driver_rewrite.h"

#include <string.h>

enum { SLOT_SIZE = 8 };

// Numbers the scalars of a series of values, depth first.
typedef struct {
    Builder *builder;
    uint32_t next;
    const Number *values; // for constants: those of the scalars, or NULL for their numbers
    Id buffer;
} Scalars;

static bool is_stage_storage(uint32_t storage) {
    return storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
}

// What the variable holds, if it is plain data in this storage class; else 0.
static Id held_in(const Module *module, const Instruction *variable, uint32_t storage) {
    if (variable->opcode != SpvOpVariable || instruction_operand(variable, 2) != storage)
        return 0;
    Id type = type_pointee(module, instruction_type(variable));
    return type_is_plain_data(module, type) ? type : 0;
}

static Id build_next_constant(Scalars *scalars, Id type) {
    Builder *builder = scalars->builder;
    if (type_shape(builder->module, type).lanes == 1) {
        uint32_t number = scalars->next++;
        return build_constant(builder, type,
                              scalars->values ? scalars->values[number].bits : number);
    }
    uint32_t count = type_member_count(builder->module, type);
    Id *members = ARENA_ARRAY(&builder->module->arena, Id, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = build_next_constant(scalars, type_member(builder->module, type, i));
    return build_global(builder, SpvOpConstantComposite, type, (Words){members, count});
}

// The first entry point gets a new function, in which the cursor then is. Returns the old one.
static Id replace_entry_function(Builder *builder) {
    Instruction *entry = module_find(builder->module, SpvOpEntryPoint);
    Instruction *function = build_function(builder, build_void_type(builder), NO_WORDS);
    Id old = instruction_operand(entry, 1);
    instruction_set(entry, 1, instruction_result(function));
    builder->cursor = function_entry(function)->next;
    return old;
}

// The interpreter knows which port each scalar has. It tells by running a shader that loads every
// input, and stores to each scalar of the outputs its number.
static Bytes with_port_survey(Bytes bytes, Arena *arena) {
    Rewrite rewrite;
    Builder *builder = rewrite_start(&rewrite, bytes);
    Scalars outputs = {.builder = builder};
    replace_entry_function(builder);
    FOR_EACH_INSTRUCTION (each, builder->module) {
        Id input = held_in(builder->module, each, SpvStorageClassInput);
        Id output = held_in(builder->module, each, SpvStorageClassOutput);
        if (input)
            build_code(builder, SpvOpLoad, input, WORDS(instruction_result(each)));
        if (output)
            build_code(builder, SpvOpStore, 0,
                       WORDS(instruction_result(each), build_next_constant(&outputs, output)));
    }
    return rewrite_finish(&rewrite, arena);
}

static void store_inputs(Builder *builder, const Invocation *survey) {
    for (const TraceStep *step = survey->trace; step < survey->trace + survey->trace_count; step++)
        if (step->instruction->opcode == SpvOpLoad)
            build_code(builder, SpvOpStore, 0,
                       WORDS(instruction_operand(step->instruction, 2),
                             build_next_constant(&(Scalars){builder, .values = step->lanes},
                                                 instruction_type(step->instruction))));
}

static void store_in_next_slots(Scalars *scalars, Id value) {
    Builder *builder = scalars->builder;
    Id type = value_type(builder->module, value), word = build_int_type(builder, 32, false);
    Id slot = build_vector_type(builder, word, 2);
    Shape shape = type_shape(builder->module, type);
    for (uint32_t i = 0; i < type_member_count(builder->module, type); i++)
        store_in_next_slots(scalars, build_operation(builder, SpvOpCompositeExtract,
                                                     type_member(builder->module, type, i),
                                                     WORDS(value, i)));
    if (shape.lanes != 1)
        return;
    Id index = build_uint(builder, scalars->next++);
    if (shape.width < 32)
        return;
    value = build_operation(builder, SpvOpBitcast, shape.width == 64 ? slot : word, WORDS(value));
    if (shape.width == 32)
        value = build_operation(builder, SpvOpCompositeConstruct, slot, WORDS(value, value));
    rewrite_store(builder, scalars->buffer, index, value);
}

static void store_outputs(Builder *builder, const StageOutputs *outputs) {
    uint32_t length = 1;
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->slots[i].value.bits >= length)
            length = (uint32_t)outputs->slots[i].value.bits + 1;
    Id slot = build_vector_type(builder, build_int_type(builder, 32, false), 2);
    Scalars scalars = {
        builder, .buffer = rewrite_add_buffer(builder, outputs->buffer, slot, SLOT_SIZE, length)};
    FOR_EACH_INSTRUCTION (each, builder->module) {
        Id type = held_in(builder->module, each, SpvStorageClassOutput);
        if (type && scalars.next < length)
            store_in_next_slots(&scalars, build_operation(builder, SpvOpLoad, type,
                                                          WORDS(instruction_result(each))));
    }
}

// Marks the variable, and its block if it is one: their decorations are for an interface.
static void make_private(Module *module, Instruction *variable) {
    Id type = type_pointee(module, instruction_type(variable));
    while (id_is(module, type, SpvOpTypeArray))
        type = type_member(module, type, 0);
    if (id_is(module, type, SpvOpTypeStruct))
        module_definition(module, type)->marked = true;
    variable->marked = true;
    instruction_set(variable, 2, SpvStorageClassPrivate);
}

static bool belongs_to_stage(const Module *module, const Instruction *instruction) {
    Section section = opcode_section(instruction->opcode);
    const Instruction *target = module_definition(module, instruction_operand(instruction, 0));
    return section == SECTION_ENTRY_POINT || section == SECTION_EXECUTION_MODE ||
           (section == SECTION_ANNOTATION && target && target->marked);
}

static void change_stage(Builder *builder) {
    Module *module = builder->module;
    Id function = instruction_operand(module_find(module, SpvOpEntryPoint), 1);
    FOR_EACH_INSTRUCTION (each, module) {
        if (each->opcode == SpvOpVariable && is_stage_storage(instruction_operand(each, 2)))
            make_private(module, each);
        if (each->opcode == SpvOpTypePointer && is_stage_storage(instruction_operand(each, 1)))
            instruction_set(each, 1, SpvStorageClassPrivate);
    }
    FOR_EACH_INSTRUCTION (each, module)
        if (belongs_to_stage(module, each))
            module_remove(module, each);
    instruction_append_text(
        module,
        build_in_section(builder, SpvOpEntryPoint, WORDS(SpvExecutionModelGLCompute, function)),
        "main");
    build_in_section(builder, SpvOpExecutionMode,
                     WORDS(function, SpvExecutionModeLocalSize, 1, 1, 1));
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpVariable &&
            instruction_operand(each, 2) != SpvStorageClassFunction)
            build_interface(builder, instruction_result(each));
}

static Bytes rewrite_stage(Bytes module, const Invocation *survey, Arena *arena,
                           const StageOutputs **kept) {
    StageOutputs *outputs = ARENA_ARRAY(arena, StageOutputs, 1);
    *kept = outputs;
    Rewrite rewrite;
    Builder *builder = rewrite_start(&rewrite, module);
    *outputs =
        (StageOutputs){rewrite_free_port(builder->module),
                       ARENA_ARRAY(arena, PortWrite, survey->write_count), survey->write_count};
    for (size_t i = 0; i < survey->write_count; i++)
        outputs->slots[i] = survey->writes[i];
    Id shader = replace_entry_function(builder);
    store_inputs(builder, survey);
    build_code(builder, SpvOpFunctionCall, build_void_type(builder), WORDS(shader));
    store_outputs(builder, outputs);
    change_stage(builder);
    return rewrite_finish(&rewrite, arena);
}

static bool needs_rewriting(const Interpreter *interpreter) {
    size_t count = interpreter_entry_count(interpreter);
    for (size_t i = 0; i < count; i++) {
        uint32_t model = interpreter_entry(interpreter, i)->model;
        if (model == SpvExecutionModelGLCompute || model == SpvExecutionModelKernel)
            return false;
    }
    return count > 0;
}

Bytes as_compute_shader(Bytes module, Words input, Arena *arena, const StageOutputs **outputs) {
    Interpreter *interpreter = interpreter_create();
    Invocation survey = {0};
    *outputs = NULL;
    interpreter_load(interpreter, module);
    if (needs_rewriting(interpreter)) {
        interpreter_load(interpreter, with_port_survey(module, arena));
        if (interpreter_run(interpreter, interpreter_entry(interpreter, 0),
                            &(RunOptions){input, .wants_trace = true}, &survey))
            module = rewrite_stage(module, &survey, arena, outputs);
    }
    invocation_free(&survey);
    interpreter_free(interpreter);
    return module;
}

void stage_outputs_read(const StageOutputs *outputs, Bytes buffer, Invocation *result) {
    for (PortWrite *write = result->writes; write < result->writes + result->write_count; write++) {
        for (const PortWrite *slot = outputs->slots; slot < outputs->slots + outputs->count;
             slot++) {
            size_t offset = slot->value.bits * SLOT_SIZE, size = write->value.size;
            if (port_compare(&slot->port, &write->port) != 0 || slot->value.size != size ||
                size < sizeof(uint32_t) || offset + size > buffer.size)
                continue;
            write->value = (Number){0, write->value.kind, VALUE_EXACT, write->value.size};
            memcpy(&write->value.bits, buffer.data + offset, size);
        }
    }
}
