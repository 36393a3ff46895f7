#include "campaign/seeds/reader.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/log.h"
#include "base/memory.h"
#include "campaign/seeds/cpp_strings.h"
#include "campaign/seeds/lit.h"
#include "harness/exec/runner.h"
#include "harness/input/assembly.h"
#include "harness/input/binary_ir.h"
#include "harness/input/input.h"
#include "harness/input/plain_text.h"
#include "harness/options/stock_call.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// One file, or one part of it, on its way to the subjects.
typedef struct {
    SeedReader *reader;
    Path place;
    Input input;
    Input converted; // between binary and assembly; empty until a subject needs it
    bool is_unconvertible;
    Error problem;
    LitCall *calls;
    size_t call_count;
    bool has_options;
} Seed;

static bool skip(SeedReader *reader, SkipReason reason, const char *place, const char *cause) {
    fail(&reader->last_skip, "%s%s%.*s", place, *place ? ": " : "", (int)strcspn(cause, "\n"),
         cause);
    log_verbose("skipped %s", reader->last_skip.text);
    if (!reader->skips[reason].count++)
        reader->skips[reason].example = reader->last_skip;
    return false;
}

static bool read_call(Seed *seed, const LitCall *call, const Subject *subject, Settings *settings) {
    TextList refused = {0}, *all_refused = &seed->reader->refused_options;
    StockCall parsed;
    Error error;
    bool is_read = stock_call_parse(call->words, subject, &refused, &parsed, &error);
    if (!is_read)
        log_verbose("%s: a RUN line is left out: %s", seed->place.text, error.text);
    for (size_t i = 0; i < refused.count; i++) {
        refused.items[i][strcspn(refused.items[i], "=")] = 0;
        if (!text_list_contains(all_refused, refused.items[i]))
            text_list_add(all_refused, refused.items[i]);
    }
    *settings = parsed.settings;
    stock_call_free(&parsed);
    text_list_free(&refused);
    return is_read;
}

// A test that runs the assembler says there which version of SPIR-V it means.
static bool assemble_as_the_test_does(Seed *seed) {
    Settings settings;
    for (size_t i = 0; i < seed->call_count; i++)
        if (seed->calls[i].target->language == LANGUAGE_SPIRV_TEXT &&
            read_call(seed, &seed->calls[i], NULL, &settings))
            return assembly_to_binary_with(buffer_bytes(&seed->input.bytes), &settings,
                                           &seed->converted.bytes, &seed->problem);
    return false;
}

// Empty if it cannot be converted.
static Bytes in_language(Seed *seed, Language language) {
    Input *converted = &seed->converted;
    if (language == seed->input.language)
        return buffer_bytes(&seed->input.bytes);
    if (!converted->bytes.size && !seed->is_unconvertible &&
        !(language == LANGUAGE_SPIRV && assemble_as_the_test_does(seed))) {
        converted->language = seed->input.language;
        buffer_assign(&converted->bytes, buffer_bytes(&seed->input.bytes));
        seed->is_unconvertible =
            !input_convert(converted, language, seed->place.text, &seed->problem);
    }
    return seed->is_unconvertible ? (Bytes){0} : buffer_bytes(&converted->bytes);
}

// Once for each distinct set of options that RUN lines give the subject, and else as it is. An
// input that has settings of its own, as one from a corpus may, keeps them.
static void add_variants(Seed *seed, const Subject *subject, Bytes bytes, BufferList *list) {
    Language language = subject->target->language;
    Settings settings;
    settings_extract(language, bytes, &settings, NULL);
    bool has_own_settings = settings.environment[0] || settings.flags[0];
    KeyMap added = {0};
    Buffer variant = {0};
    for (size_t i = 0; !has_own_settings && i < seed->call_count; i++) {
        if (seed->calls[i].target != subject->target ||
            !read_call(seed, &seed->calls[i], subject, &settings))
            continue;
        settings_embed(language, bytes, &settings, &variant);
        seed->has_options |= variant.size > bytes.size;
        if (!(*key_map_at(&added, hash_bytes(buffer_bytes(&variant))))++)
            buffer_list_add(list, buffer_bytes(&variant));
    }
    if (!added.count)
        buffer_list_add(list, bytes);
    key_map_free(&added);
    buffer_free(&variant);
}

static bool distribute(Seed *seed) {
    SeedReader *reader = seed->reader;
    bool is_taken = false;
    for (size_t i = 0; i < reader->subject_count; i++) {
        Language language = reader->subjects[i].target->language;
        Bytes bytes = input_is_convertible(seed->input.language, language)
                          ? in_language(seed, language)
                          : (Bytes){0};
        if (bytes.size)
            add_variants(seed, &reader->subjects[i], bytes, &reader->lists[i]);
        is_taken |= bytes.size > 0;
    }
    reader->seed_count += is_taken;
    reader->with_options_count += seed->has_options;
    if (is_taken)
        return true;
    if (seed->is_unconvertible)
        return skip(reader, SKIP_NOT_CONVERTED, "", seed->problem.text);
    return skip(
        reader, SKIP_NO_TARGET, seed->place.text,
        path_format("none of the targets reads %s", language_name(seed->input.language)).text);
}

// `name` stands for the part where its extension matters.
static bool read_part(SeedReader *reader, const char *path, const char *name, const TestPart *part,
                      const LitScript *script) {
    Seed seed = {reader, .place = part->line ? path_format("%s:%zu", path, part->line)
                                             : path_format("%s", path)};
    if (!input_from_bytes(name, buffer_bytes(&part->text), &seed.input, &seed.problem))
        return skip(reader, seed.input.recognized ? SKIP_MALFORMED : SKIP_UNRELATED,
                    seed.place.text, seed.problem.text);
    seed.calls = memory_zeroed(script->count, sizeof *seed.calls);
    seed.call_count = lit_find_calls(script, part, seed.input.language, seed.calls);
    bool is_taken =
        seed.input.recognized || strcasecmp(path_extension(name), ".spv") == 0
            ? distribute(&seed)
            : skip(reader, SKIP_UNRELATED, seed.place.text, "it lacks SPIR-V's magic number");
    free(seed.calls);
    input_free(&seed.input);
    input_free(&seed.converted);
    return is_taken;
}

// A header that a shader compiler wrote is an array of one module's words, and no test.
static bool is_cpp_test(const char *path, const Buffer *contents) {
    static const char *const extensions[] = {".cpp", ".cc", ".cxx", ".h", ".hpp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcasecmp(path_extension(path), extensions[i]) == 0) {
            Input input;
            bool is_array = input_from_bytes(path, buffer_bytes(contents), &input, &(Error){0}) &&
                            input.language == LANGUAGE_SPIRV;
            input_free(&input);
            return !is_array;
        }
    }
    return false;
}

bool seed_reader_read(SeedReader *reader, const char *path) {
    Buffer contents = {0};
    Error error;
    if (!file_read(path, INPUT_SIZE_MAX, &contents, &error)) {
        buffer_free(&contents);
        return skip(reader, SKIP_UNREADABLE, "", error.text);
    }
    plain_text_from_utf16(&contents);
    bool is_text =
        strlen(buffer_text(&contents)) == contents.size && !is_binary_ir(buffer_bytes(&contents));
    if (is_text)
        plain_text_normalize(&contents);
    const char *text = is_text ? buffer_text(&contents) : "";
    bool is_cpp = is_cpp_test(path, &contents);
    LitScript script = lit_read_script(is_cpp ? "" : text);
    TestPartList parts = {0};
    if (is_cpp)
        cpp_find_modules(text, &parts);
    else if (script.count)
        lit_split(&script, text, &parts);
    else
        test_parts_add(&parts, buffer_bytes(&contents), NULL, 0);
    if (!parts.count)
        skip(reader, is_cpp ? SKIP_NO_ASSEMBLY : SKIP_UNRELATED, path,
             is_cpp ? "no string has an OpMemoryModel" : "it has only comments");
    bool has_seed = false;
    for (size_t i = 0; i < parts.count; i++) {
        const char *name = is_cpp ? ".spvasm" : parts.items[i].name ? parts.items[i].name : path;
        has_seed |= read_part(reader, path, name, &parts.items[i], &script);
    }
    test_parts_free(&parts);
    lit_script_free(&script);
    buffer_free(&contents);
    return has_seed;
}

void seed_reader_free(SeedReader *reader) {
    text_list_free(&reader->refused_options);
}
