#include "harness/targets/shim_parts/mutator_service.h"

#include "mutators/ir/language.h"

#include <string.h>

static void describe(Buffer *output) {
    for (size_t index = 0; index < ir_mutation_count; index++) {
        const Mutation *about = &ir_mutations[index].about;
        ServiceMutation row = {.weight = about->weight,
                               .preserving = about->preserving,
                               .needs_donor = about->needs_donor,
                               .uses_tokens = about->uses_tokens};
        TEXT_COPY(row.name, about->name);
        TEXT_COPY(row.summary, about->summary);
        buffer_append(output, &row, sizeof row);
    }
}

// The triple, or the attributes of a shader's entry point.
static bool tells_kind(Bytes line) {
    static const char triple[] = "target triple", shader[] = "\"hlsl.";
    return memmem(line.data, line.size, triple, strlen(triple)) ||
           memmem(line.data, line.size, shader, strlen(shader));
}

// Drops unindented lines: names, layouts and tables that no C API can remove, but never the triple.
// If what is left still parses, it is printed again.
static bool drop_lines(Bytes text, Sites *sites, Random *random, Buffer *output) {
    Buffer rest = {0};
    for (size_t start = 0; start < text.size;) {
        const uint8_t *line = text.data + start;
        const uint8_t *newline = memchr(line, '\n', text.size - start);
        size_t length = newline ? (size_t)(newline - line) + 1 : text.size - start;
        bool whole = length > 2 && line[0] != ' ' && !strchr("{:", line[length - 2]);
        if (!whole || tells_kind((Bytes){line, length}) || !sites_take(sites))
            buffer_append(&rest, line, length);
        start += length;
    }
    IrEdit *edit = ir_open(buffer_bytes(&rest), (Bytes){0}, (TripleKind){0}, &(Tokens){0}, random);
    if (edit) {
        ir_print(edit, output);
        ir_close(edit);
    }
    buffer_free(&rest);
    return edit != NULL;
}

static bool edit_module(const ServiceOrder *order, Bytes input, Bytes donor, Sites *sites,
                        Buffer *output) {
    Random random = {order->seed};
    if (order->verb == SERVICE_SHRINK && order->index == ir_shrink_step_count)
        return drop_lines(input, sites, &random, output);
    IrEdit *edit = ir_open(input, donor, order->triple, &order->tokens, &random);
    if (!edit)
        return false;
    bool suited = order->verb != SERVICE_PRINT && ir_suits_triple(edit), applied = true;
    if (order->verb == SERVICE_MUTATE)
        applied = ir_mutations[order->index].apply(edit);
    else if (order->verb == SERVICE_ADOPT)
        applied = suited;
    else if (order->verb == SERVICE_SHRINK)
        ir_shrink_steps[order->index](edit, sites);
    applied = applied && (!suited || ir_suits_triple(edit));
    if (applied)
        ir_print(edit, output);
    ir_close(edit);
    return applied;
}

void mutator_service_run(const ToolRequest *request, ToolReply *reply) {
    ServiceOrder order;
    memcpy(&order, request->extra.data, sizeof order);
    if (order.verb == SERVICE_SHRINK && order.index > ir_shrink_step_count) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "no such step");
        return;
    }
    Bytes donor = {request->extra.data + sizeof order, request->extra.size - sizeof order};
    Sites sites = {.first = order.first, .count = order.count};
    Buffer output = {0};
    if (order.verb == SERVICE_DESCRIBE)
        describe(&output);
    else if (!edit_module(&order, request->input, donor, &sites, &output))
        tool_conclude(reply, VERDICT_REJECTED, "does not apply");
    reply->position = (uint32_t)sites.seen;
    if (output.size > 0)
        tool_output(reply, output.data, output.size);
    buffer_free(&output);
}
