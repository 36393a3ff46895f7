#include "mutators/assembly/shrink.h"

#include "mutators/assembly/tokens.h"

enum { QUICK_CANDIDATES = 32 };

typedef enum { UNIT_LINE, UNIT_TOKEN, UNIT_BYTE } Unit;

typedef struct {
    Buffer *input;
    TokenizedText text; // of the input
    Buffer candidate;
    ShrinkTest test;
    void *context;
    size_t candidates_left;
} Shrinker;

static size_t count_units(const TokenizedText *text, Unit unit) {
    if (unit == UNIT_BYTE)
        return text->text.size;
    return unit == UNIT_LINE ? text->line_count : text->token_count;
}

static Span span_of_units(const TokenizedText *text, Unit unit, size_t first, size_t end) {
    if (unit == UNIT_BYTE)
        return (Span){first, end};
    if (unit == UNIT_LINE)
        return (Span){text->lines[first].start, text->lines[end - 1].end};
    Span span = {text->tokens[first].span.start, text->tokens[end - 1].span.end};
    while (span.start > 0 && text->text.data[span.start - 1] == ' ')
        span.start--;
    return span;
}

static void try_removing(Shrinker *shrinker, Span span) {
    tokens_replace(&shrinker->text, span, bytes_of_text(""), &shrinker->candidate);
    ShrinkAnswer answer = shrinker->test(shrinker->context, buffer_bytes(&shrinker->candidate));
    shrinker->candidates_left = answer == SHRINK_STOP ? 0 : shrinker->candidates_left - 1;
    if (answer == SHRINK_ACCEPT) {
        buffer_assign(shrinker->input, buffer_bytes(&shrinker->candidate));
        tokens_split(&shrinker->text, buffer_bytes(shrinker->input));
    }
}

// Removes runs of units that halve in length. It works from the end, where the users of ids are.
static void remove_runs(Shrinker *shrinker, Unit unit) {
    for (size_t length = count_units(&shrinker->text, unit); length > 0; length /= 2) {
        size_t end = count_units(&shrinker->text, unit);
        while (end > 0 && shrinker->candidates_left > 0) {
            size_t first = end > length ? end - length : 0;
            try_removing(shrinker, span_of_units(&shrinker->text, unit, first, end));
            // A removal can join its neighbours into one unit.
            size_t left = count_units(&shrinker->text, unit);
            end = first < left ? first : left;
        }
    }
}

void assembly_shrink(Buffer *input, ShrinkEffort effort, ShrinkTest test, void *context) {
    Shrinker shrinker = {.input = input,
                         .test = test,
                         .context = context,
                         .candidates_left = effort == SHRINK_QUICK ? QUICK_CANDIDATES : SIZE_MAX};
    tokens_split(&shrinker.text, buffer_bytes(input));
    for (size_t size = SIZE_MAX; input->size < size;) {
        size = input->size;
        remove_runs(&shrinker, UNIT_LINE);
        remove_runs(&shrinker, UNIT_TOKEN);
        if (input->size == size)
            remove_runs(&shrinker, UNIT_BYTE);
    }
    tokens_free(&shrinker.text);
    buffer_free(&shrinker.candidate);
}
