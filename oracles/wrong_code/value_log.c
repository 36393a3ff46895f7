#include "oracles/wrong_code/value_log.h"

#include "oracles/wrong_code/driver_rewrite.h"

enum { LOG_LENGTH = 4096 };

typedef struct {
    Builder *builder;
    Id word, entry;     // types
    Id buffer, counter; // variables
} Log;

// The last entry takes all that does not fit.
static void log_word(const Log *log, Id value, Id word) {
    Builder *builder = log->builder;
    Id count = build_operation(builder, SpvOpLoad, log->word, WORDS(log->counter));
    Id entry = build_operation(builder, SpvOpCompositeConstruct, log->entry,
                               WORDS(build_uint(builder, value), word));
    rewrite_store(builder, log->buffer, count, entry);
    Id is_full = build_operation(builder, SpvOpIEqual, build_bool_type(builder),
                                 WORDS(count, build_uint(builder, LOG_LENGTH - 1)));
    Id next = build_operation(builder, SpvOpIAdd, log->word, WORDS(count, build_uint(builder, 1)));
    next = build_operation(builder, SpvOpSelect, log->word, WORDS(is_full, count, next));
    build_code(builder, SpvOpStore, 0, WORDS(log->counter, next));
}

// Each is converted exactly to 32 bits, or split in two.
static void log_scalar(const Log *log, Id value, Id scalar) {
    Builder *builder = log->builder;
    Shape shape = type_shape(builder->module, value_type(builder->module, scalar));
    if (shape.width == 64) {
        Id halves = build_operation(builder, SpvOpBitcast, log->entry, WORDS(scalar));
        for (uint32_t i = 0; i < 2; i++)
            log_word(log, value,
                     build_operation(builder, SpvOpCompositeExtract, log->word, WORDS(halves, i)));
        return;
    }
    if (shape.scalar == SCALAR_BOOL)
        scalar = build_operation(builder, SpvOpSelect, log->word,
                                 WORDS(scalar, build_uint(builder, 1), build_uint(builder, 0)));
    else if (shape.width < 32 && shape.scalar == SCALAR_INT)
        scalar = build_operation(builder, SpvOpUConvert, log->word, WORDS(scalar));
    else if (shape.width < 32)
        scalar =
            build_operation(builder, SpvOpFConvert, build_float_type(builder, 32), WORDS(scalar));
    log_word(log, value, build_operation(builder, SpvOpBitcast, log->word, WORDS(scalar)));
}

// Parts of matrices, arrays and structs are logged where they are extracted.
static void log_value(const Log *log, Instruction *definition) {
    Builder *builder = log->builder;
    Id value = instruction_result(definition), type = instruction_type(definition);
    Instruction *label = enclosing_label(definition);
    uint32_t lanes = label ? type_shape(builder->module, type).lanes : 0;
    builder->cursor = definition->opcode == SpvOpPhi ? block_body(label) : definition->next;
    for (uint32_t lane = 0; lane < lanes; lane++)
        log_scalar(log, value,
                   lanes == 1 ? value
                              : build_operation(builder, SpvOpCompositeExtract,
                                                type_member(builder->module, type, lane),
                                                WORDS(value, lane)));
}

static bool has_exact_lane(const TraceStep *step) {
    for (size_t lane = 0; lane < step->lane_count; lane++)
        if (step->lanes[lane].certainty < VALUE_INEXACT)
            return true;
    return false;
}

Bytes value_log_add(Bytes module, const Invocation *traced, Arena *arena, Port *port) {
    Rewrite rewrite;
    Builder *builder = rewrite_start(&rewrite, module);
    *port = rewrite_free_port(builder->module);
    Log log = {builder, .word = build_int_type(builder, 32, false)};
    log.entry = build_vector_type(builder, log.word, 2);
    log.buffer = rewrite_add_buffer(builder, *port, log.entry, VALUE_LOG_ENTRY_SIZE, LOG_LENGTH);
    log.counter = rewrite_add_private(builder, build_uint(builder, 0));
    for (const TraceStep *step = traced->trace; step < traced->trace + traced->trace_count;
         step++) {
        Instruction *definition = module_definition(builder->module, step->id);
        if (!definition || definition->marked || !has_exact_lane(step))
            continue;
        definition->marked = true;
        log_value(&log, definition);
    }
    return rewrite_finish(&rewrite, arena);
}

Invocation value_log_writes(const Invocation *invocation, Port log) {
    Invocation part = {.stop = invocation->stop};
    for (size_t i = 0; i < invocation->write_count; i++) {
        log.offset = invocation->writes[i].port.offset;
        if (port_compare(&invocation->writes[i].port, &log) == 0 && part.write_count++ == 0)
            part.writes = &invocation->writes[i];
    }
    return part;
}
