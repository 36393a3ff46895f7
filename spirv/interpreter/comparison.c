#include "spirv/interpreter/comparison.h"

#include "spirv/interpreter/lane.h"

bool numbers_differ(Number left, Number right) {
    Certainty certainty = least_certain(left.certainty, right.certainty);
    uint64_t ignored = certainty == VALUE_EITHER_ZERO ? width_sign(left.size * 8) : 0;
    return certainty < VALUE_INEXACT && ((left.bits ^ right.bits) & ~ignored) != 0;
}

const char *comparison_result_name(ComparisonResult result) {
    static const char *const names[] = {"no-verdict", "same", "newly-undefined-value",
                                        "newly-undefined-behaviour", "different"};
    return names[result];
}

// The write that covers the byte at `port`, or NULL.
static const PortWrite *write_at(const Invocation *invocation, Port port) {
    size_t low = 0, high = invocation->write_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (port_compare(&invocation->writes[middle].port, &port) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return NULL;
    const PortWrite *write = &invocation->writes[low - 1];
    uint32_t distance = port.offset - write->port.offset;
    port.offset = write->port.offset;
    return port_compare(&write->port, &port) == 0 && distance < write->value.size ? write : NULL;
}

// What `other` left in the bytes of `write`. It may have written them in other pieces, or not.
static Number counterpart(const Invocation *other, const PortWrite *write, bool *is_covered) {
    const PortWrite *piece = write_at(other, write->port);
    uint32_t written = 0;
    *is_covered = true;
    if (piece && piece->port.offset == write->port.offset && piece->value.size == write->value.size)
        return piece->value;
    Number joined = {.kind = write->value.kind, .size = write->value.size};
    for (Port port = write->port; port.offset - write->port.offset < joined.size; port.offset++) {
        piece = write_at(other, port);
        written += piece != NULL;
        Number source = piece ? piece->value : write->initial;
        uint32_t from = port.offset - (piece ? piece : write)->port.offset;
        joined.bits |= (source.bits >> 8 * from & 0xff) << 8 * (port.offset - write->port.offset);
        joined.certainty = least_certain(
            joined.certainty, lane_doubt((Lane){.certainty = (uint8_t)source.certainty}));
    }
    // A stage's port holds a number, which has no pieces.
    bool is_memory = write->port.kind == PORT_BUFFER || write->port.kind == PORT_PARAMETER;
    if (!is_memory)
        joined.certainty = VALUE_INEXACT;
    *is_covered = written == joined.size;
    return written ? joined : write->initial;
}

static void judge(Comparison *comparison, Port port, Number right, Number wrong) {
    if (right.certainty >= VALUE_INEXACT || wrong.certainty == VALUE_INEXACT)
        return;
    comparison->compared += wrong.certainty != VALUE_UNDEFINED;
    ComparisonResult result = wrong.certainty == VALUE_UNDEFINED ? COMPARISON_NEWLY_UNDEFINED_VALUE
                              : numbers_differ(right, wrong)     ? COMPARISON_DIFFERENT
                                                                 : COMPARISON_SAME;
    if (result == COMPARISON_SAME || result < comparison->result)
        return;
    if (result > comparison->result)
        comparison->difference_count = 0;
    comparison->result = result;
    if (comparison->difference_count < DIFFERENCES_MAX)
        comparison->differences[comparison->difference_count] =
            (PortDifference){port, right, wrong};
    comparison->difference_count++;
}

Comparison invocation_compare(const Invocation *original, const Invocation *transformed) {
    StopCause cause = transformed->stop.cause;
    if (original->stop.cause != CAUSE_NONE)
        return (Comparison){.result = COMPARISON_NO_VERDICT};
    if (cause == CAUSE_UNDEFINED_BEHAVIOUR || cause == CAUSE_UNDEFINED_CHOICE)
        return (Comparison){.result = COMPARISON_NEWLY_UNDEFINED_BEHAVIOUR};
    if (!invocation_is_complete(transformed))
        return (Comparison){.result = COMPARISON_NO_VERDICT};

    Comparison comparison = {.result = COMPARISON_SAME};
    bool is_covered;
    for (size_t i = 0; i < original->write_count; i++) {
        const PortWrite *write = &original->writes[i];
        judge(&comparison, write->port, write->value, counterpart(transformed, write, &is_covered));
    }
    for (size_t i = 0; i < transformed->write_count; i++) {
        const PortWrite *write = &transformed->writes[i];
        Number right = counterpart(original, write, &is_covered);
        if (!is_covered)
            judge(&comparison, write->port, right, write->value);
    }
    return comparison;
}
