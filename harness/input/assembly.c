#include "harness/input/assembly.h"

#include "base/log.h"
#include "harness/exec/services.h"
#include "harness/input/plain_text.h"
#include "spirv/bundle.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION_WORD = 1, GENERATOR_WORD = 2, BOUND_WORD = 3, HEADER_SIZE = 20, NEWEST_MINOR = 6 };

// The rest of the line after "; KEY:" among the comments that open the text, or NULL.
static const char *header_value(Bytes text, const char *key) {
    const char *at = (const char *)text.data, *end = at + text.size;
    while (at < end && *(at += strspn(at, " \t\r\n")) == ';') {
        at += strspn(at, "; \t");
        if (strncasecmp(at, key, strlen(key)) == 0)
            return at + strlen(key) + strspn(at + strlen(key), " \t");
        at += strcspn(at, "\n");
    }
    return NULL;
}

static void set_word(Buffer *binary, size_t index, uint32_t value) {
    memcpy(binary->data + index * sizeof value, &value, sizeof value);
}

static uint32_t progress_of(const Outcome *validation) {
    if (validation->verdict != VERDICT_REJECTED)
        return UINT32_MAX;
    // The checks of the whole module, which name no instruction, come last.
    return validation->position ? validation->position : UINT32_MAX - 1;
}

static bool guess_version(Buffer *binary, uint32_t *best, Error *error) {
    uint32_t best_progress = 0;
    for (uint32_t minor = 0; minor <= NEWEST_MINOR && best_progress < UINT32_MAX; minor++) {
        uint32_t version = 0x10000 | minor << 8;
        set_word(binary, VERSION_WORD, version);
        const Outcome *validation = service_run(&target_val, buffer_bytes(binary), NULL, error);
        if (!validation)
            return false;
        if (progress_of(validation) > best_progress) {
            best_progress = progress_of(validation);
            *best = version;
        }
    }
    return true;
}

static bool parse_version(const char *text, uint32_t *version) {
    char *dot, *end;
    unsigned long major = strtoul(text, &dot, 10);
    if (dot == text || *dot != '.')
        return false;
    unsigned long minor = strtoul(dot + 1, &end, 10);
    *version = (uint32_t)(major << 16 | minor << 8);
    return end > dot + 1 && major <= UINT8_MAX && minor <= UINT8_MAX;
}

// The assembler drops comments, and with them the settings that one of them holds.
static void carry_settings_over(Bytes text, Buffer *binary) {
    Settings settings;
    Buffer bare = {0};
    settings_extract(LANGUAGE_SPIRV_TEXT, text, &settings, NULL);
    if (settings.environment[0] || settings.flags[0]) {
        settings_extract(LANGUAGE_SPIRV, buffer_bytes(binary), &(Settings){0}, &bare);
        settings_embed(LANGUAGE_SPIRV, buffer_bytes(&bare), &settings, binary);
    }
    buffer_free(&bare);
}

bool assembly_to_binary_with(Bytes text, const Settings *settings, Buffer *binary, Error *error) {
    buffer_resize(binary, 0);
    if (!plain_text_check_no_nul(text, error))
        return false;
    const Outcome *outcome = service_run(&target_as, text, settings, error);
    if (!outcome)
        return false;
    if (verdict_is_crash(outcome->verdict))
        return fail(error, "the assembler crashed on it (%s); see `repro --target as`",
                    verdict_name(outcome->verdict));
    if (outcome->verdict != VERDICT_ACCEPTED || outcome->output.size < HEADER_SIZE)
        return fail(error, "line %u: %s", outcome->position, outcome->message);
    buffer_assign(binary, outcome->output);
    carry_settings_over(text, binary);
    return true;
}

static bool assemble_module(Bytes text, Buffer *binary, bool *guessed_version, Error *error) {
    const char *version_text = header_value(text, "Version:"),
               *bound = header_value(text, "Bound:");
    uint32_t version = 0;
    if (version_text && !parse_version(version_text, &version))
        return fail(error, "the header's version is not of the form 1.3");
    Settings settings = {0};
    if (bound)
        settings_add_flag(&settings, "--preserve-numeric-ids");
    if (!assembly_to_binary_with(text, &settings, binary, error))
        return false;
    // A stale bound in edited text must not make the module invalid.
    uint32_t stated = bound ? (uint32_t)strtoul(bound, NULL, 10) : 0;
    if (stated > ((const uint32_t *)binary->data)[BOUND_WORD])
        set_word(binary, BOUND_WORD, stated);
    if (!version_text && !guess_version(binary, &version, error))
        return false;
    set_word(binary, VERSION_WORD, version);
    if (guessed_version)
        *guessed_version = !version_text;
    return true;
}

static bool disassemble_module(Bytes binary, AssemblyStyle style, Buffer *text, Error *error) {
    Settings settings = {0};
    if (style == ASSEMBLY_RAW_IDS)
        settings_add_flag(&settings, "--raw-id");
    const Outcome *outcome = service_run(&target_dis, binary, &settings, error);
    if (!outcome)
        return false;
    if (outcome->verdict != VERDICT_ACCEPTED)
        return fail(error, "cannot be disassembled: %s",
                    *outcome->message ? outcome->message : verdict_name(outcome->verdict));
    buffer_assign(text, outcome->output);
    return true;
}

bool assembly_to_binary(Bytes text, Buffer *binary, bool *guessed_version, Error *error) {
    Buffer part = {0}, module = {0};
    buffer_resize(binary, 0);
    bool done = true;
    for (size_t number = 1, start = 0; done && start <= text.size; number++) {
        const uint8_t *marker = memmem(text.data + start, text.size - start, ASSEMBLY_NEXT_MODULE,
                                       strlen(ASSEMBLY_NEXT_MODULE));
        size_t end = marker ? (size_t)(marker - text.data) : text.size;
        buffer_assign(&part, (Bytes){text.data + start, end - start});
        done = assemble_module(buffer_bytes(&part), &module, number == 1 ? guessed_version : NULL,
                               error) ||
               (number > 1 && fail(error, "module %zu: %s", number, error->text));
        buffer_append(binary, module.data, module.size);
        start = end + strlen(ASSEMBLY_NEXT_MODULE);
    }
    buffer_free(&part);
    buffer_free(&module);
    return done;
}

bool assembly_from_binary(Bytes binary, AssemblyStyle style, Buffer *text, Error *error) {
    Bundle bundle = bundle_split(binary);
    Buffer part = {0};
    bool done = disassemble_module(bundle.modules[0], style, text, error);
    for (size_t i = 1; done && i < bundle.count; i++) {
        done = disassemble_module(bundle.modules[i], style, &part, error);
        buffer_printf(text, ASSEMBLY_NEXT_MODULE "%s", buffer_text(&part));
    }
    buffer_free(&part);
    return done;
}

static void copy_generators(Bytes original, Buffer *binary) {
    Bundle bundle = bundle_split(original);
    for (size_t i = 0; i < bundle.count; i++) {
        size_t at =
            (size_t)(bundle.modules[i].data - original.data) + GENERATOR_WORD * sizeof(uint32_t);
        memcpy(binary->data + at, original.data + at, sizeof(uint32_t));
    }
}

// Reading a file changes some bytes, such as the line ends within a string.
static bool survives_reading(const Buffer *text) {
    Buffer copy = {0};
    buffer_assign(&copy, buffer_bytes(text));
    plain_text_normalize(&copy);
    bool is_same = bytes_equal(buffer_bytes(&copy), buffer_bytes(text));
    buffer_free(&copy);
    return is_same;
}

bool assembly_exact_text(Bytes binary, Buffer *text) {
    Buffer again = {0};
    Error error;
    bool exact = false;
    for (AssemblyStyle style = 0; !exact && style <= ASSEMBLY_RAW_IDS; style++) {
        if (!assembly_from_binary(binary, style, text, &error) ||
            !assembly_to_binary(buffer_bytes(text), &again, NULL, &error)) {
            log_verbose("a module stays binary: %s", error.text);
        } else if (again.size == binary.size) {
            copy_generators(binary, &again);
            exact = bytes_equal(buffer_bytes(&again), binary) && survives_reading(text);
        }
    }
    buffer_free(&again);
    return exact;
}
