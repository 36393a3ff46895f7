#include "harness/input/input.h"

#include "base/memory.h"
#include "harness/exec/runner.h"
#include "harness/input/assembly.h"
#include "harness/input/binary_ir.h"
#include "harness/input/hex_text.h"

#include <ctype.h>
#include <iconv.h>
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
        input->rewritten = true;
    }
    if (input->recognized && bytes->data[0] == 0x07) {
        uint32_t *words = (uint32_t *)bytes->data;
        for (size_t i = 0; i < bytes->size / sizeof *words; i++)
            words[i] = __builtin_bswap32(words[i]);
        input->rewritten = true;
    }
}

static bool convert_from_utf16(Buffer *bytes) {
    Buffer converted = {0};
    buffer_resize(&converted, bytes->size * 2);
    char *from = (char *)bytes->data, *to = (char *)converted.data;
    size_t unread = bytes->size, room = converted.size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool done = (intptr_t)converter != -1;
    if (done) {
        done = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
        iconv_close(converter);
    }
    if (done)
        buffer_assign(bytes, (Bytes){converted.data, converted.size - room});
    buffer_free(&converted);
    return done;
}

// Drops a byte order mark, and turns CRLF and lone CR line ends into LF.
static void normalize_text(Input *input) {
    Buffer *text = &input->bytes;
    size_t size = text->size, kept = 0;
    bool has_line_feeds = memchr(text->data, '\n', size) != NULL;
    for (size_t i = bytes_start_with(buffer_bytes(text), "\xef\xbb\xbf") ? 3 : 0; i < size; i++) {
        uint8_t character = text->data[i];
        input->rewritten |= character == '\r' && !has_line_feeds;
        if (character != '\r' || text->data[i + 1] != '\n')
            text->data[kept++] = character == '\r' && !has_line_feeds ? '\n' : character;
    }
    buffer_resize(text, kept);
    input->rewritten |= kept != size;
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

static bool starts_with_any(const char *text, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (text_starts_with(text, *prefixes))
            return true;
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
    else if (starts_with_any(line, llvm) || (value != line && text_starts_with(value, "type ")))
        *language = LANGUAGE_LLVM;
    else if (starts_with_any(line, mlir))
        *language = LANGUAGE_MLIR;
    else
        return false;
    return true;
}

static bool read_text(const char *path, Input *input, Error *error) {
    normalize_text(input);
    const char *text = buffer_text(&input->bytes);
    Buffer binary = {0};
    HexResult hex = hex_text_decode(text, &binary, error);
    if (hex == HEX_DECODED) {
        buffer_assign(&input->bytes, buffer_bytes(&binary));
        input->rewritten = true;
        take_as_spirv(input);
    }
    buffer_free(&binary);
    if (hex != HEX_NOT_HEX)
        return hex == HEX_DECODED;
    input->recognized = true;
    return language_from_extension(path, &input->language) ||
           language_from_text(text, &input->language) ||
           fail(error, "not SPIR-V (binary, assembly or hex), LLVM IR or MLIR");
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
    if ((bytes_start_with(bytes, "\xff\xfe") || bytes_start_with(bytes, "\xfe\xff")) &&
        convert_from_utf16(&input->bytes)) {
        input->rewritten = true;
        return read_text(path, input, error);
    }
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

bool input_read(const char *path, Input *input, Error *error) {
    *input = (Input){0};
    if (file_read(path, INPUT_SIZE_MAX, &input->bytes, error) &&
        (identify(path, input, error) || fail(error, "%s: %s", shown_name(path), error->text)))
        return true;
    input_free(input);
    return false;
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
        return fail(error, "%s: %s", shown_name(name), error->text);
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
