#include "base/memory.h"
#include "spirv/interpreter/lane.h"

#include <inttypes.h>
#include <stdlib.h>

void invocation_free(Invocation *invocation) {
    free(invocation->writes);
    free(invocation->trace);
    arena_free(&invocation->arena);
    *invocation = (Invocation){0};
}

int port_compare(const Port *left, const Port *right) {
    const uint32_t pairs[][2] = {{left->sequence, right->sequence}, {left->kind, right->kind},
                                 {left->set, right->set},           {left->index, right->index},
                                 {left->element, right->element},   {left->offset, right->offset}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

double number_real(Number number) {
    return float_decode(number.bits, number.size * 8);
}

int64_t number_signed(Number number) {
    return sign_extend(number.bits, number.size * 8);
}

static const struct {
    const char *name, *phrase;
} CAUSES[CAUSE_COUNT] = {
    [CAUSE_NONE] = {"none", "a verdict"},
    [CAUSE_UNDEFINED_BEHAVIOUR] = {"undefined-behaviour", "undefined behaviour"},
    [CAUSE_UNDEFINED_ARITHMETIC] = {"undefined-arithmetic", "undefined arithmetic"},
    [CAUSE_UNDEFINED_CHOICE] = {"undefined-choice", "a choice by an undefined value"},
    [CAUSE_INEXACT_CHOICE] = {"inexact-choice", "a choice by an inexact value"},
    [CAUSE_UNSUPPORTED] = {"unsupported", "the interpreter does not support this"},
    [CAUSE_STEP_LIMIT] = {"step-limit", "the step limit"},
    [CAUSE_MEMORY_LIMIT] = {"memory-limit", "the memory limit"},
    [CAUSE_NO_ENTRY_POINT] = {"no-entry-point", "no entry point"},
    [CAUSE_MALFORMED] = {"malformed", "a malformed instruction"},
};

const char *stop_cause_name(StopCause cause) {
    return CAUSES[cause].name;
}

const char *certainty_name(Certainty certainty) {
    static const char *const names[] = {"exact", "either-zero", "inexact", "undefined"};
    return names[certainty];
}

const char *port_kind_name(PortKind kind) {
    static const char *const names[] = {
        "buffer", "push-constants", "parameter", "location", "builtin",
        "image",  "primitive",      "discard",   "payload",  "ray"};
    return names[kind];
}

void stop_describe(const Stop *stop, Buffer *text) {
    buffer_append_text(text, CAUSES[stop->cause].phrase);
    if (*stop->detail)
        buffer_printf(text, ": %s", stop->detail);
    if (*stop->operation)
        buffer_printf(text, ", at %s", stop->operation);
    if (stop->id)
        buffer_printf(text, " %%%" PRIu32, stop->id);
}

static void describe_resource(const Port *port, Buffer *text) {
    if (port->kind == PORT_PARAMETER || port->set == PORT_NO_SET)
        buffer_printf(text, "parameter %" PRIu32, port->index);
    else
        buffer_printf(text, "set %" PRIu32 " binding %" PRIu32, port->set, port->index);
    if (port->element)
        buffer_printf(text, " element %" PRIu32, port->element);
}

static void describe_stage_port(const Port *port, Buffer *text) {
    const GrammarEntry *builtin = grammar_enumerant(KIND_BuiltIn, port->index);
    if (port->kind == PORT_LOCATION)
        buffer_printf(text, "location %" PRIu32, port->index);
    else if (builtin)
        buffer_append_text(text, builtin->name);
    else
        buffer_printf(text, "built-in %" PRIu32, port->index);
    if (port->set)
        buffer_printf(text, " index %" PRIu32, port->set);
    if (port->element)
        buffer_printf(text, " vertex %" PRIu32, port->element);
    buffer_printf(text, " component %" PRIu32, port->offset / 4);
}

void port_describe(const Port *port, Buffer *text) {
    if (port->sequence)
        buffer_printf(text, "effect %" PRIu32 " ", port->sequence);
    switch (port->kind) {
    case PORT_LOCATION:
    case PORT_BUILTIN:
        describe_stage_port(port, text);
        return;
    case PORT_DISCARD:
        buffer_append_text(text, "discard");
        return;
    case PORT_PRIMITIVE:
        buffer_append_text(text, "on the primitive");
        break;
    case PORT_RAY:
        buffer_append_text(text, "on the ray");
        break;
    case PORT_PAYLOAD:
        buffer_append_text(text, "payload");
        break;
    case PORT_PUSH_CONSTANTS:
        buffer_append_text(text, "push constants");
        break;
    default:
        buffer_append_text(text, port->kind == PORT_IMAGE ? "on the image at " : "");
        describe_resource(port, text);
    }
    if (!port->sequence)
        buffer_printf(text, " offset %" PRIu32, port->offset);
    else if (port->offset)
        buffer_printf(text, " operand %" PRIu32 " component %" PRIu32,
                      port->offset / EFFECT_OPERAND_SIZE,
                      port->offset % EFFECT_OPERAND_SIZE / EFFECT_LANE_SIZE);
}

void number_describe(Number number, Buffer *text) {
    const GrammarEntry *opcode = grammar_opcode((uint32_t)number.bits);
    if (number.certainty == VALUE_UNDEFINED) {
        buffer_append_text(text, "undefined");
        return;
    }
    if (number.kind == NUMBER_OPCODE) {
        buffer_append_text(text, opcode && number.bits ? opcode->name : "nothing");
        return;
    }
    // The two zeros read alike, since they are equal.
    number.bits = number.certainty == VALUE_EITHER_ZERO ? 0 : number.bits;
    if (number.kind == NUMBER_BOOL)
        buffer_append_text(text, number.bits ? "true" : "false");
    else if (number.kind == NUMBER_FLOAT)
        buffer_printf(text, "%.*g", number.size == 8 ? 17 : 9, number_real(number));
    else if (number.kind == NUMBER_SIGNED)
        buffer_printf(text, "%" PRId64, number_signed(number));
    else
        buffer_printf(text, "%" PRIu64, number.bits);
    if (number.kind != NUMBER_BOOL)
        buffer_printf(text, " (0x%0*" PRIx64 ")", (int)number.size * 2, number.bits);
    if (number.certainty == VALUE_INEXACT)
        buffer_append_text(text, ", inexact");
}

void port_write_describe(const Port *port, Number value, Buffer *text) {
    port_describe(port, text);
    buffer_append_text(text, " = ");
    number_describe(value, text);
}
