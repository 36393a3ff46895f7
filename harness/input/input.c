#include "harness/input/input.h"

#include "base/memory.h"
#include "harness/exec/runner.h"
#include "harness/input/assembly.h"
#include "harness/input/binary_ir.h"
#include "harness/input/hex_text.h"
#include "harness/input/markdown.h"
#include "harness/input/plain_text.h"
#include "harness/input/translator_text.h"

#include <ctype.h>
#include <string.h>

const char *input_extension(Language language, Bytes bytes) {
    static const char *const extensions[] = {".spv", ".spvasm", ".ll", ".mlir"};
    if (language == LANGUAGE_LLVM && is_llvm_bitcode(bytes))
        return ".bc";
    return language == LANGUAGE_MLIR && is_mlir_bytecode(bytes) ? ".mlirbc" : extensions[language];
}

const char *language_name(Language language) {
    static const char *const names[] = {"SPIR-V", "SPIR-V assembly", "LLVM IR", "MLIR"};
    return names[language];
}

static bool has_spirv_magic(Bytes bytes) {
    return bytes_start_with(bytes, "\x03\x02\x23\x07") ||
           bytes_start_with(bytes, "\x07\x23\x02\x03");
}

static void take_as_spirv(Input *input) {
    Buffer *bytes = &input->bytes;
    input->language = LANGUAGE_SPIRV;
    input->recognized = has_spirv_magic(buffer_bytes(bytes));
    size_t partial = bytes->size % sizeof(uint32_t);
    if (partial) {
        TEXT_FORMAT(input->note, "it ends in the middle of a word: the last %zu byte%s left out",
                    partial, partial == 1 ? " is" : "s are");
        buffer_resize(bytes, bytes->size - partial);
    }
    if (input->recognized && bytes->data[0] == 0x07) {
        uint32_t *words = (uint32_t *)bytes->data;
        for (size_t i = 0; i < bytes->size / sizeof *words; i++)
            words[i] = __builtin_bswap32(words[i]);
    }
}

static bool language_from_extension(const char *path, Language *language) {
    static const struct {
        const char *extension;
        Language language;
    } known[] = {{".spvasm", LANGUAGE_SPIRV_TEXT},
                 {".spvas", LANGUAGE_SPIRV_TEXT},
                 {".ll", LANGUAGE_LLVM},
                 {".mlir", LANGUAGE_MLIR}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(path_extension(path), known[i].extension) == 0) {
            *language = known[i].language;
            return true;
        }
    }
    return false;
}

// The first line that is not a comment decides.
static bool language_from_text(const char *line, Language *language) {
    static const char *const llvm[] = {
        "target ", "source_filename", "define ", "declare ", "@", "!", "$", "attributes #", NULL};
    static const char *const mlir[] = {"module",     "llvm.", "spirv.", "func.", "builtin.",
                                       "\"builtin.", "gpu.",  "#loc",   "#di_",  NULL};
    while (*(line += strspn(line, " \t\n")) == ';' || text_starts_with(line, "//"))
        line += strcspn(line, "\n");
    const char *value = line;
    if (*line == '%') {
        value += strcspn(line, "=\n");
        value += strspn(value, "= \t");
    }
    if (text_starts_with(value, "Op") && isupper((unsigned char)value[2]))
        *language = LANGUAGE_SPIRV_TEXT;
    else if (text_starts_with_any(line, llvm) ||
             (value != line && text_starts_with(value, "type ")))
        *language = LANGUAGE_LLVM;
    else if (text_starts_with_any(line, mlir))
        *language = LANGUAGE_MLIR;
    else
        return false;
    return true;
}

// Reads a text that has no Markdown around it. `recognized` tells a malformed one from other text.
static bool read_code(const char *path, Input *input, Error *error) {
    plain_text_clean_code(&input->bytes);
    const char *text = buffer_text(&input->bytes);
    Buffer binary = {0};
    HexResult hex = hex_text_decode(text, &binary, error);
    bool is_translator_text = translator_text_is_one(text);
    if (is_translator_text || hex != HEX_NOT_HEX) {
        bool decoded =
            is_translator_text ? translator_text_decode(text, &binary, error) : hex == HEX_DECODED;
        buffer_free(&input->bytes);
        input->bytes = binary;
        input->recognized = true;
        if (decoded)
            take_as_spirv(input);
        return decoded;
    }
    buffer_free(&binary);
    input->recognized = language_from_extension(path, &input->language) ||
                        language_from_text(text, &input->language);
    return input->recognized ? plain_text_check(input->language, &input->bytes, error)
                             : fail(error, "not SPIR-V (binary, assembly or hex), LLVM IR or MLIR");
}

// A report has blocks of commands and output too, so the one that is in a known language counts.
static bool choose_block(const char *text, Bytes *chosen, Error *error) {
    size_t count = 0, known_count = 0;
    Bytes block;
    for (const char *at = text; markdown_next_block(&at, &block);) {
        Input probe = {0};
        buffer_assign(&probe.bytes, block);
        read_code("", &probe, error);
        input_free(&probe);
        if (probe.recognized && known_count++)
            return fail(error,
                        "the Markdown has code at line %zu and at line %zu; keep one of them",
                        plain_text_line_number(text, (const char *)chosen->data),
                        plain_text_line_number(text, (const char *)block.data));
        if (!count++ || probe.recognized)
            *chosen = block;
    }
    return known_count || count == 1 ||
           fail(error, "no block of the Markdown is SPIR-V, LLVM IR or MLIR");
}

static bool read_text(const char *path, Input *input, Error *error) {
    plain_text_normalize(&input->bytes);
    const char *text = buffer_text(&input->bytes), *fence = markdown_find_fence(text);
    Bytes block = {0};
    Language language;
    if (!fence)
        return read_code(path, input, error);
    if (!plain_text_check_no_nul(buffer_bytes(&input->bytes), error))
        return false;
    // A copy may have begun below the opening fence.
    const char *rest = text_next_line(fence);
    if (!rest[strspn(rest, " \t\n")]) {
        buffer_resize(&input->bytes, (size_t)(fence - text));
        return read_code(path, input, error);
    }
    // A string of assembly can hold whole source files, fences and all.
    if (language_from_text(text, &language) && language == LANGUAGE_SPIRV_TEXT)
        return read_code(path, input, error);
    if (!choose_block(text, &block, error))
        return false;
    size_t line = plain_text_line_number(text, (const char *)block.data);
    TEXT_FORMAT(input->note, "it is Markdown, and its code block from line %zu is read", line);
    Buffer markdown = input->bytes;
    input->bytes = (Buffer){0};
    buffer_assign(&input->bytes, block);
    buffer_free(&markdown);
    return read_code(path, input, error) ||
           fail(error, "in the code block from line %zu: %s", line, error->text);
}

static bool identify(const char *path, Input *input, Error *error) {
    Bytes bytes = buffer_bytes(&input->bytes);
    if (!bytes.size)
        return fail(error, "the file is empty");
    if (is_binary_ir(bytes)) {
        input->language = is_llvm_bitcode(bytes) ? LANGUAGE_LLVM : LANGUAGE_MLIR;
        input->recognized = true;
        return true;
    }
    if (plain_text_from_utf16(&input->bytes))
        return read_text(path, input, error);
    Language text_language;
    bool is_binary = has_spirv_magic(bytes) || (memchr(bytes.data, 0, bytes.size) &&
                                                !language_from_extension(path, &text_language));
    if (!is_binary)
        return read_text(path, input, error);
    // A fuzzer's artifact may have lost its magic number, but a .png never had one.
    const char *extension = path_extension(path);
    if (!has_spirv_magic(bytes) && *extension && strcasecmp(extension, ".spv") != 0)
        return fail(error, "a binary file that is not SPIR-V, LLVM bitcode or MLIR bytecode");
    take_as_spirv(input);
    if (!input->recognized)
        TEXT_COPY(input->note, "it lacks SPIR-V's magic number, and is run as SPIR-V all the same");
    return true;
}

static const char *shown_name(const char *path) {
    return text_equal(path, "-") ? "standard input" : path;
}

bool input_from_bytes(const char *path, Bytes bytes, Input *input, Error *error) {
    *input = (Input){0};
    buffer_assign(&input->bytes, bytes);
    if (!identify(path, input, error)) {
        input_free(input);
        return false;
    }
    input->rewritten = !bytes_equal(buffer_bytes(&input->bytes), bytes);
    return true;
}

bool input_read(const char *path, Input *input, Error *error) {
    Buffer contents = {0};
    *input = (Input){0};
    bool done = file_read(path, INPUT_SIZE_MAX, &contents, error) &&
                (input_from_bytes(path, buffer_bytes(&contents), input, error) ||
                 fail(error, "%s: %s", shown_name(path), error->text));
    buffer_free(&contents);
    return done;
}

bool input_read_stored(const char *path, Language language, Input *input, Error *error) {
    *input = (Input){.language = language, .recognized = true};
    if (!file_read(path, INPUT_SIZE_MAX, &input->bytes, error))
        return false;
    if (!input_is_convertible(language, LANGUAGE_SPIRV) &&
        !is_binary_ir(buffer_bytes(&input->bytes))) {
        plain_text_from_utf16(&input->bytes);
        plain_text_normalize(&input->bytes);
    }
    return true;
}

bool input_is_convertible(Language from, Language to) {
    return from == to || (from <= LANGUAGE_SPIRV_TEXT && to <= LANGUAGE_SPIRV_TEXT);
}

bool input_convert(Input *input, Language language, const char *name, Error *error) {
    if (input->language == language)
        return true;
    if (!input_is_convertible(input->language, language))
        return fail(error, "%s: is %s, but the target reads %s", shown_name(name),
                    language_name(input->language), language_name(language));
    Buffer converted = {0};
    Bytes bytes = buffer_bytes(&input->bytes);
    bool guessed = false;
    if (language == LANGUAGE_SPIRV
            ? !assembly_to_binary(bytes, &converted, &guessed, error)
            : !assembly_from_binary(bytes, ASSEMBLY_FRIENDLY_NAMES, &converted, error)) {
        buffer_free(&converted);
        return input->note[0]
                   ? fail(error, "%s: %s (%s)", shown_name(name), error->text, input->note)
                   : fail(error, "%s: %s", shown_name(name), error->text);
    }
    if (guessed)
        TEXT_FORMAT(input->note, "it has no \"; Version:\" header, and is assembled as SPIR-V 1.%u",
                    converted.data[5]);
    buffer_free(&input->bytes);
    input->bytes = converted;
    input->language = language;
    input->rewritten = true;
    return true;
}

void input_free(Input *input) {
    buffer_free(&input->bytes);
}
