// After five numbers for the header, each instruction is its word count, its name without "Op", and
// its operands: decimal words, strings, and names for a few kinds of enumerant.
#include "harness/input/translator_text.h"

#include "base/key_map.h"
#include "base/memory.h"
#include "base/text.h"
#include "harness/input/plain_text.h"
#include "spirv/grammar.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\n";
enum { WORD = 4, HEADER_SIZE = 5 * WORD, NAME_MAX_SIZE = 128 };
enum { IMPORT_NAME_WORD = 2, SET_WORD = 3 };

typedef struct {
    const char *at;
    Buffer *binary;
    size_t start;                  // of the current instruction; 0 in the header
    const GrammarEntry *enumerant; // the first that it names, whose parameters may follow
    KeyMap imports;                // by id: where the name is in the binary
} Decoder;

static const char *skip_comments(const char *at) {
    while (*(at += strspn(at, BLANKS)) == ';')
        at = text_next_line(at);
    return at;
}

bool translator_text_is_one(const char *text) {
    char *end;
    return strtoul(skip_comments(text), &end, 10) == SpvMagicNumber && *end == ' ';
}

static uint32_t *instruction(const Decoder *decoder) {
    return (uint32_t *)(decoder->binary->data + decoder->start);
}

static size_t word_count(const Decoder *decoder) {
    return (decoder->binary->size - decoder->start) / WORD;
}

static void append_word(Decoder *decoder, uint32_t word) {
    buffer_append(decoder->binary, &word, WORD);
}

// The stated count is often stale in a file that was edited, and the translator writes it anew.
static void finish_instruction(Decoder *decoder) {
    if (!decoder->start)
        return;
    uint32_t *words = instruction(decoder);
    if (words[0] == SpvOpExtInstImport && word_count(decoder) > IMPORT_NAME_WORD)
        *key_map_at(&decoder->imports, words[1]) = decoder->start + IMPORT_NAME_WORD * WORD;
    words[0] |= (uint32_t)word_count(decoder) << 16;
}

static bool read_string(Decoder *decoder) {
    const char *at = decoder->at + 1;
    for (; *at && *at != '"'; at++) {
        at += text_starts_with(at, "\\\"");
        buffer_append(decoder->binary, at, 1);
    }
    buffer_append(decoder->binary, "\0\0\0", WORD - decoder->binary->size % WORD);
    if (*at)
        decoder->at = at + 1;
    return *at;
}

// The translator's names differ from the grammar's in case here and there.
static const GrammarEntry *find_in_table(const GrammarTable *table, const char *name) {
    for (size_t i = 0; i < table->count; i++)
        if (strcasecmp(table->entries[i].name, name) == 0)
            return &table->entries[i];
    return NULL;
}

static const GrammarEntry *find_in_set(const char *import_name, const char *name) {
    const ExtendedSet *set = grammar_set_named(import_name);
    return set ? find_in_table(&set->instructions, name) : NULL;
}

// A name may be an alias, or begin with that of its kind.
static const GrammarEntry *find_enumerant(OperandKind kind, const char *name) {
    const KindInfo *info = &grammar_kinds[kind];
    const GrammarEntry *found = grammar_enumerant_named(kind, name);
    size_t prefix = text_starts_with(name, info->name) ? strlen(info->name) : 0;
    return found ? found : find_in_table(&info->enumerants, name + prefix);
}

// Older translators have names of their own for these, and the stray comma is theirs too.
static const char *standard_name(const char *name) {
    static const char *const names[][2] = {
        {"DebugCompileUnit", "DebugCompilationUnit"},
        {"DebugFunctionDecl", "DebugFunctionDeclaration"},
        {"DebugInheritance", "DebugTypeInheritance"},
        {"DebugTemplate", "DebugTypeTemplate"},
        {"DebugTemplateParameter", "DebugTypeTemplateParameter"},
        {"DebugTemplateParameterPack", "DebugTypeTemplateParameterPack"},
        {"DebugTemplateTemplateParameter", "DebugTypeTemplateTemplateParameter"},
        {"DebugTypePtrToMember,", "DebugTypePtrToMember"},
        {"LexicalBlockDiscriminator", "DebugLexicalBlockDiscriminator"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(name, names[i][0]))
            return names[i][1];
    return name;
}

// The translator numbers the instructions of all its debug sets alike.
static const GrammarEntry *find_extended(const Decoder *decoder, const char *name) {
    const uint64_t *import = key_map_find(&decoder->imports, instruction(decoder)[SET_WORD]);
    const GrammarEntry *found =
        import ? find_in_set((const char *)decoder->binary->data + *import, name) : NULL;
    found = found ? found : find_in_set("OpenCL.DebugInfo.100", name);
    return found ? found : find_in_set("NonSemantic.Shader.DebugInfo.100", name);
}

static const GrammarEntry *find_among(const GrammarEntry *owner, const char *name) {
    const GrammarEntry *found = NULL;
    for (size_t i = 0; owner && !found && i < owner->operand_count; i++)
        found = find_enumerant(owner->operands[i].kind, name);
    return found;
}

static const GrammarEntry *find_operand(Decoder *decoder, const char *name) {
    uint32_t opcode = instruction(decoder)[0];
    if (opcode == SpvOpExtInst && word_count(decoder) > SET_WORD)
        return find_extended(decoder, standard_name(name));
    if (decoder->enumerant)
        return find_among(decoder->enumerant, name);
    return decoder->enumerant = find_among(grammar_opcode(opcode), name);
}

static const char *read_name(const char *at, const char *prefix, char name[NAME_MAX_SIZE]) {
    size_t length = strcspn(at, BLANKS);
    snprintf(name, NAME_MAX_SIZE, "%s%.*s", prefix, (int)length, at);
    return at + length;
}

static bool read_token(Decoder *decoder, bool starts_line, Error *error) {
    char name[NAME_MAX_SIZE], *end;
    if (*decoder->at == '"')
        return read_string(decoder) || fail(error, "a string does not end");
    uint32_t number = (uint32_t)strtoul(decoder->at, &end, 10);
    const char *next = end + strspn(end, " \t");
    bool is_number = end > decoder->at && (next > end || !*end || strchr("\n;", *end));
    if (is_number && starts_line && isalpha((unsigned char)*next) &&
        decoder->binary->size >= HEADER_SIZE) {
        decoder->at = read_name(next, "Op", name);
        const GrammarEntry *opcode = grammar_opcode_named(name);
        if (!opcode)
            return fail(error, "'%s' is not an instruction of SPIR-V's grammar", name + 2);
        finish_instruction(decoder);
        decoder->start = decoder->binary->size;
        decoder->enumerant = NULL;
        number = opcode->value;
    } else if (is_number) {
        decoder->at = end;
    } else {
        decoder->at = read_name(decoder->at, "", name);
        const GrammarEntry *operand = decoder->start ? find_operand(decoder, name) : NULL;
        if (!operand)
            return fail(error, "'%s' is not an operand that SPIR-V's grammar has there", name);
        number = operand->value;
    }
    append_word(decoder, number);
    return true;
}

bool translator_text_decode(const char *text, Buffer *binary, Error *error) {
    Decoder decoder = {.at = text, .binary = binary};
    bool done = true;
    buffer_resize(binary, 0);
    for (const char *next; done && *(next = skip_comments(decoder.at));) {
        bool starts_line = memchr(decoder.at, '\n', (size_t)(next - decoder.at));
        decoder.at = next;
        done = read_token(&decoder, starts_line, error) ||
               fail(error, "line %zu: %s", plain_text_line_number(text, next), error->text);
    }
    finish_instruction(&decoder);
    key_map_free(&decoder.imports);
    return done;
}
