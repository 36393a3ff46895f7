#include "harness/input/settings.h"

#include "harness/input/binary_ir.h"
#include "spirv/layout.h"

#include <string.h>

static const char MARKER[] = SETTINGS_MARKER;
static const char ENVIRONMENT_KEY[] = "env=";
static const char BLANKS[] = " \t\r";

enum {
    WORD = 4,
    HEADER_SIZE = 5 * WORD,
    LINE_MAX_SIZE = sizeof MARKER + ENVIRONMENT_NAME_MAX + SETTINGS_FLAGS_MAX + 16,
};

static const char *next_flag(const char *flag) {
    flag += strcspn(flag, " ");
    return flag + (*flag == ' ');
}

bool settings_has_flag(const Settings *settings, const char *flag) {
    size_t length = strlen(flag);
    for (const char *at = settings->flags; *at; at = next_flag(at))
        if (strncmp(at, flag, length) == 0 && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool settings_add_flag(Settings *settings, const char *flag) {
    size_t used = strlen(settings->flags), room = sizeof settings->flags - used;
    if (strlen(flag) + 2 > room)
        return false;
    snprintf(settings->flags + used, room, "%s%s", used ? " " : "", flag);
    return true;
}

void settings_remove_flag(Settings *settings, size_t index) {
    char *flag = settings->flags;
    for (; index; index--)
        flag += next_flag(flag) - flag;
    const char *rest = next_flag(flag);
    if (!*rest && *flag && flag > settings->flags)
        flag--; // the space before the last flag
    memmove(flag, rest, strlen(rest) + 1);
}

size_t settings_flag_count(const Settings *settings) {
    size_t count = 0;
    for (const char *at = settings->flags; *at; at = next_flag(at))
        count++;
    return count;
}

static void parse_line(const char *text, size_t length, Settings *settings) {
    char line[LINE_MAX_SIZE], *rest = NULL;
    length = length < sizeof line ? length : sizeof line - 1;
    memcpy(line, text, length);
    line[length] = 0;
    for (char *word = strtok_r(line + strlen(MARKER), BLANKS, &rest); word;
         word = strtok_r(NULL, BLANKS, &rest)) {
        if (text_starts_with(word, ENVIRONMENT_KEY))
            TEXT_COPY(settings->environment, word + strlen(ENVIRONMENT_KEY));
        else
            settings_add_flag(settings, word);
    }
}

static uint32_t word_at(Bytes bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

static bool starts_comment(Bytes input, size_t at) {
    while (input.data[at] == ' ' || input.data[at] == '\t')
        at++;
    return input.data[at] == ';' || input.data[at] == '/';
}

// Finds the instruction or the line that holds the marker at `at`, and the end of its text.
static bool find_extent(Language language, Bytes input, size_t at, size_t *start, size_t *end) {
    if (language == LANGUAGE_SPIRV) {
        if (at < HEADER_SIZE + WORD || at % WORD)
            return false;
        uint32_t first = word_at(input, at - WORD);
        *start = at - WORD;
        *end = *start + (size_t)(first >> 16) * WORD;
        return (first & 0xffff) == SpvOpSourceExtension && *end >= at + sizeof MARKER &&
               *end <= input.size;
    }
    const uint8_t *before = memrchr(input.data, '\n', at);
    const uint8_t *after = memchr(input.data + at, '\n', input.size - at);
    *start = before ? (size_t)(before - input.data) + 1 : 0;
    *end = after ? (size_t)(after - input.data) + 1 : input.size;
    return !is_binary_ir(input) && starts_comment(input, *start);
}

void settings_extract(Language language, Bytes input, Settings *settings, Buffer *bare) {
    settings->environment[0] = settings->flags[0] = 0;
    const uint8_t *marker =
        input.size ? memmem(input.data, input.size, MARKER, strlen(MARKER)) : NULL;
    size_t at = marker ? (size_t)(marker - input.data) : 0, start = 0, end = 0;
    if (marker && find_extent(language, input, at, &start, &end)) {
        const uint8_t *stop = memchr(marker, language == LANGUAGE_SPIRV ? 0 : '\n', end - at);
        parse_line((const char *)marker, stop ? (size_t)(stop - marker) : end - at, settings);
    } else {
        start = end = input.size;
    }
    if (bare) {
        buffer_assign(bare, (Bytes){input.data, start});
        if (end < input.size)
            buffer_append(bare, input.data + end, input.size - end);
    }
}

// The start of the debug section (specification, 2.4).
static size_t debug_section_offset(Bytes module, uint32_t *instructions_before) {
    size_t offset = HEADER_SIZE;
    for (*instructions_before = 0; offset + WORD <= module.size; ++*instructions_before) {
        uint32_t first = word_at(module, offset);
        size_t size = (size_t)(first >> 16) * WORD;
        if (opcode_section(first & 0xffff) >= SECTION_SOURCE || !size ||
            offset + size > module.size)
            break;
        offset += size;
    }
    return offset;
}

uint32_t settings_instructions_before(Bytes bare) {
    uint32_t count;
    debug_section_offset(bare, &count);
    return count;
}

static void embed_instruction(Bytes bare, const char *line, Buffer *input) {
    uint32_t ignored;
    size_t offset = debug_section_offset(bare, &ignored), length = strlen(line);
    size_t padding = WORD - length % WORD;
    uint32_t first = (uint32_t)(1 + (length + padding) / WORD) << 16 | SpvOpSourceExtension;
    buffer_assign(input, (Bytes){bare.data, offset});
    buffer_append(input, &first, WORD);
    buffer_append(input, line, length);
    buffer_append(input, "\0\0\0", padding);
    buffer_append(input, bare.data + offset, bare.size - offset);
}

bool settings_embed(Language language, Bytes bare, const Settings *settings, Buffer *input) {
    bool ordinary = !settings->environment[0] && !settings->flags[0];
    bool fits = language == LANGUAGE_SPIRV ? bare.size >= HEADER_SIZE : !is_binary_ir(bare);
    if (ordinary || !fits) {
        buffer_assign(input, bare);
        return ordinary;
    }
    char line[LINE_MAX_SIZE], *end = stpcpy(line, MARKER);
    if (settings->environment[0])
        end = stpcpy(stpcpy(stpcpy(end, " "), ENVIRONMENT_KEY), settings->environment);
    if (settings->flags[0])
        stpcpy(stpcpy(end, " "), settings->flags);
    if (language == LANGUAGE_SPIRV) {
        embed_instruction(bare, line, input);
    } else {
        input->size = 0;
        buffer_printf(input, "%s %s\n", language == LANGUAGE_MLIR ? "//" : ";", line);
        buffer_append(input, bare.data, bare.size);
    }
    return true;
}
