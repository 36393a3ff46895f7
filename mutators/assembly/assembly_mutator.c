// Every mutation chooses one span of the input and writes what replaces it.
#include "mutators/assembly/assembly_mutator.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/assembly/shrink.h"
#include "mutators/assembly/vocabulary.h"

#include <stdlib.h>

typedef struct {
    Writer writer;
    const TokenizedText *donor;
    Span replaced;
} Edit;

static Span start_of(Span span) {
    return (Span){span.start, span.start};
}

static Span end_of(Span span) {
    return (Span){span.end, span.end};
}

static Span any_line(const TokenizedText *text, Random *random) {
    return text->line_count ? text->lines[random_below(random, text->line_count)] : (Span){0, 0};
}

static Span some_lines(const TokenizedText *text, Random *random) {
    if (text->line_count == 0)
        return (Span){0, 0};
    size_t first = random_below(random, text->line_count);
    size_t last = first + random_below(random, random_one_in(random, 4) ? 16 : 2);
    last = last < text->line_count ? last : text->line_count - 1;
    return (Span){text->lines[first].start, text->lines[last].end};
}

static void write_span(Edit *edit, const TokenizedText *text, Span span) {
    Bytes bytes = tokens_text(text, span);
    buffer_append(edit->writer.output, bytes.data, bytes.size);
}

static bool choose_token(Edit *edit, TokenKind kind) {
    const Token *token = vocabulary_pick(edit->writer.text, edit->writer.random, kind);
    if (token)
        edit->replaced = token->span;
    return token != NULL;
}

static bool choose_any_token(Edit *edit) {
    const TokenizedText *text = edit->writer.text;
    if (text->token_count > 0)
        edit->replaced = text->tokens[random_below(edit->writer.random, text->token_count)].span;
    return text->token_count > 0;
}

static bool rewrite(Edit *edit, bool chosen, void (*write)(const Writer *)) {
    if (chosen)
        write(&edit->writer);
    return chosen;
}

static bool insert_lines(Edit *edit, void (*write)(const Writer *)) {
    edit->replaced = start_of(any_line(edit->writer.text, edit->writer.random));
    return rewrite(edit, true, write);
}

static bool change_number(Edit *edit) {
    return rewrite(edit, choose_token(edit, TOKEN_NUMBER), vocabulary_number);
}

static bool change_string(Edit *edit) {
    return rewrite(edit, choose_token(edit, TOKEN_STRING), vocabulary_string);
}

static bool change_id(Edit *edit) {
    return rewrite(edit, choose_token(edit, TOKEN_ID), vocabulary_id);
}

static bool change_opcode(Edit *edit) {
    return rewrite(edit, choose_token(edit, TOKEN_OPCODE), vocabulary_opcode);
}

static bool change_to_raw_word(Edit *edit) {
    return rewrite(edit, choose_any_token(edit), vocabulary_raw_word);
}

static bool change_token_kind(Edit *edit) {
    return rewrite(edit, choose_any_token(edit), vocabulary_any_token);
}

static bool change_enumerant(Edit *edit) {
    if (!choose_token(edit, TOKEN_NAME))
        return false;
    vocabulary_name_like(&edit->writer, tokens_text(edit->writer.text, edit->replaced));
    return true;
}

static bool extend_mask(Edit *edit) {
    if (!choose_token(edit, TOKEN_NAME))
        return false;
    Bytes name = tokens_text(edit->writer.text, edit->replaced);
    edit->replaced = end_of(edit->replaced);
    do {
        buffer_append_text(edit->writer.output, "|");
        if (!random_one_in(edit->writer.random, 8))
            vocabulary_name_like(&edit->writer, name);
    } while (random_one_in(edit->writer.random, 3));
    return true;
}

static bool insert_token(Edit *edit) {
    edit->replaced = choose_any_token(edit) ? end_of(edit->replaced) : (Span){0, 0};
    buffer_append_text(edit->writer.output, " ");
    return rewrite(edit, true, vocabulary_any_token);
}

static bool repeat_token(Edit *edit) {
    if (!choose_any_token(edit))
        return false;
    // The largest count overflows an instruction's word count.
    Random *random = edit->writer.random;
    bool is_short = edit->replaced.end - edit->replaced.start < 4;
    size_t count = is_short && random_one_in(random, 20) ? 0x10000 : 2 + random_below(random, 8);
    while (count-- > 0) {
        write_span(edit, edit->writer.text, edit->replaced);
        buffer_append_text(edit->writer.output, " ");
    }
    return true;
}

static bool insert_instruction(Edit *edit) {
    return insert_lines(edit, vocabulary_instruction);
}

static bool insert_extended_instruction(Edit *edit) {
    return insert_lines(edit, vocabulary_extended_instruction);
}

static bool insert_typed_literal(Edit *edit) {
    return insert_lines(edit, vocabulary_typed_literal);
}

static bool delete_lines(Edit *edit) {
    edit->replaced = some_lines(edit->writer.text, edit->writer.random);
    return true;
}

static bool insert_lines_of(Edit *edit, const TokenizedText *source) {
    edit->replaced = start_of(any_line(edit->writer.text, edit->writer.random));
    write_span(edit, source, some_lines(source, edit->writer.random));
    return true;
}

static bool copy_lines(Edit *edit) {
    return insert_lines_of(edit, edit->writer.text);
}

static bool splice_lines(Edit *edit) {
    return insert_lines_of(edit, edit->donor);
}

static bool insert_character(Edit *edit) {
    static const char characters[] = "\0\t\n\r\v \"\\;=%!|-.?\x80\xff";
    Random *random = edit->writer.random;
    Span token = choose_any_token(edit) ? edit->replaced : (Span){0, 0};
    size_t at = token.start + random_below(random, token.end - token.start + 1);
    edit->replaced = (Span){at, at};
    buffer_append(edit->writer.output, &RANDOM_ITEM(random, characters), 1);
    return true;
}

static bool truncate_text(Edit *edit) {
    size_t size = edit->writer.text->text.size;
    edit->replaced = (Span){random_below(edit->writer.random, size), size};
    return true;
}

static const struct {
    const char *name;
    const char *summary;
    unsigned weight;
    bool (*apply)(Edit *edit);
} rows[] = {
    {"number", "rewrite a number: limits, hex floats, malformed ones", 10, change_number},
    {"string", "rewrite a string: escapes, broken UTF-8, overlong ones", 5, change_string},
    {"id", "use another id, or a malformed one", 8, change_id},
    {"opcode", "use another opcode with the same operands", 6, change_opcode},
    {"enumerant", "use another name of the same enumeration", 8, change_enumerant},
    {"mask", "add names to a mask", 5, extend_mask},
    {"raw-word", "replace a token by a !word", 6, change_to_raw_word},
    {"token-kind", "replace a token by one of any kind", 5, change_token_kind},
    {"insert-token", "add a token of any kind", 5, insert_token},
    {"delete-token", "remove a token", 4, choose_any_token},
    {"repeat-token", "repeat a token, up to past the word count limit", 2, repeat_token},
    {"instruction", "add an instruction from the grammar", 14, insert_instruction},
    {"extended", "import a set and use one of its instructions", 6, insert_extended_instruction},
    {"typed-literal", "add a numeric type and a literal of it", 10, insert_typed_literal},
    {"delete-lines", "remove a few lines", 4, delete_lines},
    {"copy-lines", "copy a few lines elsewhere", 2, copy_lines},
    {"splice", "add a few lines of another input", 4, splice_lines},
    {"character", "put a separator, quote or stray byte into a token", 4, insert_character},
    {"truncate", "cut the text at any byte", 2, truncate_text},
};

typedef struct {
    Mutator base;
    Mutation mutations[COUNT_OF(rows)];
    TokenizedText text;
    TokenizedText donor;
    Buffer replacement;
} AssemblyMutator;

static bool mutate(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    AssemblyMutator *self = (AssemblyMutator *)base;
    tokens_split(&self->text, request->input);
    if (self->mutations[request->mutation].needs_donor)
        tokens_split(&self->donor, request->donor);
    buffer_resize(&self->replacement, 0);
    Edit edit = {{&self->text, random, &self->replacement}, &self->donor, {0, 0}};
    if (!rows[request->mutation].apply(&edit))
        return false;
    tokens_replace(&self->text, edit.replaced, buffer_bytes(&self->replacement), &mutant->bytes);
    TEXT_COPY(mutant->environment, request->environment);
    return mutant->bytes.size <= request->max_size &&
           !bytes_equal(buffer_bytes(&mutant->bytes), request->input);
}

static void shrink(Mutator *self, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context) {
    (void)self;
    assembly_shrink(input, effort, test, context);
}

static void destroy(Mutator *base) {
    AssemblyMutator *self = (AssemblyMutator *)base;
    tokens_free(&self->text);
    tokens_free(&self->donor);
    buffer_free(&self->replacement);
    free(self);
}

Mutator *assembly_mutator_create(void) {
    AssemblyMutator *self = memory_zeroed(1, sizeof *self);
    for (size_t index = 0; index < COUNT_OF(rows); index++)
        self->mutations[index] = (Mutation){.name = rows[index].name,
                                            .summary = rows[index].summary,
                                            .weight = rows[index].weight,
                                            .needs_donor = rows[index].apply == splice_lines};
    self->base = (Mutator){.mutations = self->mutations,
                           .mutation_count = COUNT_OF(rows),
                           .mutate = mutate,
                           .shrink = shrink,
                           .destroy = destroy};
    return &self->base;
}
