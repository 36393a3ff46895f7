#include "oracles/wrong_code/driver.h"

#include "base/memory.h"
#include "oracles/wrong_code/as_compute.h"
#include "oracles/wrong_code/driver_rewrite.h"

#include <stdlib.h>

typedef struct {
    PortWrite *items;
    size_t count;
    size_t capacity;
} Writes;

static bool lies_in(const PortWrite *write, const DriverRecord *record) {
    Port start = write->port;
    start.offset = 0;
    return port_compare(&start, &record->port) == 0 &&
           (size_t)write->port.offset + write->value.size <= record->size;
}

static Number read_number(const uint8_t *bytes, NumberKind kind, uint32_t size) {
    Number number = {0, kind, VALUE_EXACT, size};
    memcpy(&number.bits, bytes, size);
    return number;
}

static void add_stray_writes(const DriverRecord *record, const bool *is_predicted, Writes *writes) {
    for (size_t at = 0; at < record->size; at++) {
        if (is_predicted[at] || record->before[at] == record->after[at])
            continue;
        // The whole word, unless a part of it has been read already.
        size_t word = at - at % sizeof(uint32_t);
        bool is_whole = word + sizeof(uint32_t) <= record->size &&
                        !memchr(is_predicted + word, true, sizeof(uint32_t));
        uint32_t size = is_whole ? sizeof(uint32_t) : 1;
        at = is_whole ? word : at;
        PortWrite write = {record->port, read_number(record->after + at, NUMBER_UNSIGNED, size),
                           read_number(record->before + at, NUMBER_UNSIGNED, size)};
        write.port.offset = (uint32_t)at;
        ARRAY_PUSH(writes->items, writes->count, writes->capacity, write);
        at += size - 1;
    }
}

// The first of `writes` are the prediction's.
static void read_record(const DriverRecord *record, const Invocation *prediction, Writes *writes) {
    bool *is_predicted = memory_zeroed(record->size, sizeof *is_predicted);
    for (size_t i = 0; i < prediction->write_count; i++) {
        const PortWrite *write = &prediction->writes[i];
        Number predicted = write->value;
        if (!lies_in(write, record))
            continue;
        memset(is_predicted + write->port.offset, true, predicted.size);
        if (predicted.certainty < VALUE_INEXACT)
            writes->items[i].value =
                read_number(record->after + write->port.offset, predicted.kind, predicted.size);
    }
    add_stray_writes(record, is_predicted, writes);
    free(is_predicted);
}

static int compare_writes(const void *left, const void *right) {
    return port_compare(&((const PortWrite *)left)->port, &((const PortWrite *)right)->port);
}

static bool read_run(Bytes output, uint32_t run_number, const StageOutputs *stage,
                     const Invocation *prediction, Arena *arena, Invocation *result) {
    Writes writes = {0};
    Bytes stage_buffer = {0};
    for (size_t i = 0; i < prediction->write_count; i++) {
        PortWrite unseen = prediction->writes[i];
        unseen.value.certainty = VALUE_INEXACT;
        ARRAY_PUSH(writes.items, writes.count, writes.capacity, unseen);
    }
    bool has_run = false;
    for (DriverRecord record; driver_record_read(&output, &record);) {
        if (record.run_number != run_number)
            continue;
        if (stage && port_compare(&record.port, &stage->buffer) == 0)
            stage_buffer = (Bytes){record.after, record.size};
        else
            read_record(&record, prediction, &writes);
        has_run = true;
    }
    *result = (Invocation){.stop = {CAUSE_NONE, "", "", 0},
                           .writes = ARENA_ARRAY(arena, PortWrite, writes.count),
                           .write_count = writes.count};
    for (size_t i = 0; i < writes.count; i++)
        result->writes[i] = writes.items[i];
    qsort(result->writes, result->write_count, sizeof *result->writes, compare_writes);
    free(writes.items);
    if (stage)
        stage_outputs_read(stage, stage_buffer, result);
    return has_run;
}

bool driver_result(Bytes output, uint32_t run_number, const Invocation *prediction, Arena *arena,
                   Invocation *result) {
    return read_run(output, run_number, NULL, prediction, arena, result);
}

// The interpreter runs the first invocation alone, and the others would race with it.
static Bytes with_one_invocation(Bytes bytes, Arena *arena) {
    Rewrite rewrite;
    Module *module = rewrite_start(&rewrite, bytes)->module;
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpExecutionMode &&
            instruction_operand(each, 1) == SpvExecutionModeLocalSize)
            instruction_splice(module, each, 2, 3, WORDS(1, 1, 1));
    return rewrite_finish(&rewrite, arena);
}

const char *driver_run(const Observation *observation, Bytes module, Words input,
                       const Invocation *prediction, Invocation *result) {
    ReferenceTool *driver = observation_reference(observation, ROLE_EXECUTOR);
    if (!driver)
        return "lavapipe is not installed";
    const StageOutputs *stage;
    module = as_compute_shader(module, input, observation->arena, &stage);
    module = with_one_invocation(module, observation->arena);
    if (!outcome_is(observation_validate(observation, module, DRIVER_ENVIRONMENT, ""),
                    VERDICT_ACCEPTED))
        return stage ? "Vulkan does not allow the module as a compute shader"
                     : "Vulkan does not allow the module";
    Bytes words = {(const uint8_t *)input.data, input.count * sizeof *input.data};
    const Outcome *outcome = driver->run(driver, &(ReferenceRequest){module, "", "", words});
    if (!outcome)
        return observation->problem->text;
    if (outcome->verdict == VERDICT_UNSUPPORTED)
        return outcome->message;
    if (outcome->verdict != VERDICT_ACCEPTED)
        return arena_format(observation->arena, "lavapipe itself fails while %s (%s)",
                            outcome->stage, verdict_name(outcome->verdict));
    return read_run(outcome->output, 0, stage, prediction, observation->arena, result)
               ? NULL
               : "the module has no storage buffer";
}
