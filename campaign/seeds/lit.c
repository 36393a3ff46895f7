#include "campaign/seeds/lit.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/key_map.h"
#include "base/memory.h"
#include "harness/input/input.h"
#include "harness/options/stock_call.h"

#include <libiberty/libiberty.h>
#include <string.h>

static const char RUN_KEYWORD[] = "RUN:";
static const char PIPE[] = "|";

static bool is_one_of(const char *word, const char *const *words) {
    while (*words && !text_equal(word, *words))
        words++;
    return *words;
}

static void free_command(LitCommand *command) {
    text_list_free(&command->words);
    text_list_free(&command->sources);
    free(command->output);
}

static void end_command(LitScript *script, LitCommand *command, const char *separator) {
    if (!command->output)
        command->output = memory_copy_text(PIPE);
    if (command->words.count)
        ARRAY_PUSH(script->commands, script->count, script->capacity, *command);
    else
        free_command(command);
    *command = (LitCommand){0};
    if (text_equal(separator, PIPE))
        text_list_add(&command->sources, PIPE);
}

// `*word` is "<", ">" or "-o", or starts with it. Moves past the file's name, and returns that.
static const char *take_file(char ***word) {
    const char *name = **word + (***word == '-' ? strlen("-o") : strspn(**word, "<>2&"));
    name += *name == '=';
    return *name || !(*word)[1] ? name : *++*word;
}

// Both branches of "%if FEATURE %{ ... %} %else %{ ... %}" count.
static void add_commands(LitScript *script, const char *line) {
    static const char *const separators[] = {PIPE, "&&", ";", "%{", "%}", NULL};
    static const char *const prefixes[] = {"not", "--crash", "env", "!", NULL};
    char **words = buildargv(line);
    LitCommand command = {0};
    for (char **word = words; *word; word++) {
        if (is_one_of(*word, separators)) {
            end_command(script, &command, *word);
        } else if (**word == '<') {
            text_list_add(&command.sources, take_file(&word));
        } else if (**word == '>' || text_equal(*word, "-o") || text_starts_with(*word, "-o=")) {
            const char *file = take_file(&word);
            free(command.output);
            command.output = memory_copy_text(text_equal(file, "-") ? PIPE : file);
        } else if (text_starts_with(*word, "2>") || text_starts_with(*word, "&>")) {
            take_file(&word);
        } else if (command.words.count || !(is_one_of(*word, prefixes) || strchr(*word, '='))) {
            text_list_add(&command.words, *word);
        }
    }
    end_command(script, &command, "");
    freeargv(words);
}

// Words are split at blanks alone. Here "||" becomes two pipes, with no command between them.
static void append_with_spaced_pipes(Buffer *line, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        buffer_printf(line, text[i] == '|' ? " %c " : "%c", text[i]);
}

LitScript lit_read_script(const char *text) {
    LitScript script = {0};
    Buffer line = {0};
    for (const char *at = text; (at = strstr(at, RUN_KEYWORD)); at = text_next_line(at)) {
        at += strlen(RUN_KEYWORD);
        size_t length = strcspn(at, "\n");
        while (length && strchr(" \t", at[length - 1]))
            length--;
        bool continues = length && at[length - 1] == '\\';
        append_with_spaced_pipes(&line, at, length - continues);
        if (!continues) {
            add_commands(&script, buffer_text(&line));
            buffer_resize(&line, 0);
        }
    }
    buffer_free(&line);
    return script;
}

void lit_script_free(LitScript *script) {
    for (size_t i = 0; i < script->count; i++)
        free_command(&script->commands[i]);
    free(script->commands);
    *script = (LitScript){0};
}

static bool runs_split_file(const LitScript *script) {
    for (size_t i = 0; i < script->count; i++)
        if (text_equal(script->commands[i].words.items[0], "split-file"))
            return true;
    return false;
}

// Whether a part starts below the line. Under split-file, it names that part.
static bool is_marker(const char *line, bool is_split_file, Path *name) {
    static const char MLIR_MARKER[] = "// -----";
    if (!is_split_file) {
        line += strspn(line, " \t");
        return text_starts_with(line, MLIR_MARKER) && strchr(" \n", line[strlen(MLIR_MARKER)]);
    }
    const char *dashes = line + (text_starts_with(line, "//") ? 2 : 1);
    if (*line == '\n' || !text_starts_with(dashes, "--- "))
        return false;
    dashes += strspn(dashes, "- ");
    *name = path_format("%.*s", (int)strcspn(dashes, " \t\n"), dashes);
    return true;
}

static bool has_code(const char *line, const char *end) {
    while (line < end && (*(line += strspn(line, " \t\n")) == ';' || text_starts_with(line, "//")))
        line = text_next_line(line);
    return line < end;
}

void lit_split(const LitScript *script, const char *text, TestPartList *parts) {
    bool is_split_file = runs_split_file(script);
    const char *start = text;
    size_t start_line = 1;
    Path name = {""}, next_name = {""};
    const char *line = text;
    for (size_t number = 1;; line = text_next_line(line), number++) {
        if (*line && !is_marker(line, is_split_file, &next_name))
            continue;
        bool is_whole = !*line && start == text;
        if (is_whole || (has_code(start, line) && (name.text[0] || !is_split_file)))
            test_parts_add(parts, (Bytes){(const uint8_t *)start, (size_t)(line - start)},
                           name.text[0] ? name.text : NULL, is_whole ? 0 : start_line);
        if (!*line)
            return;
        start = text_next_line(line);
        start_line = number + 1;
        name = next_name;
    }
}

static uint64_t *holds_part(KeyMap *files, const char *name) {
    return key_map_at(files, hash_bytes(bytes_of_text(name)));
}

static bool names_part(KeyMap *files, const TestPart *part, const TextList *names) {
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (*holds_part(files, name) ||
            (part->name ? text_equal(path_name(name), path_name(part->name))
                        : text_equal(name, "%s")))
            return true;
    }
    return false;
}

size_t lit_find_calls(const LitScript *script, const TestPart *part, Language language,
                      LitCall *calls) {
    KeyMap files = {0};
    size_t count = 0;
    for (size_t i = 0; i < script->count; i++) {
        const LitCommand *command = &script->commands[i];
        bool reads_part = names_part(&files, part, &command->words) ||
                          names_part(&files, part, &command->sources);
        const Target *target = reads_part ? stock_call_target(&command->words, &(Error){0}) : NULL;
        bool is_call = target && input_is_convertible(language, target->language);
        if (is_call)
            calls[count++] = (LitCall){target, &command->words};
        // What a target writes is no longer the test's input, unless it has only been assembled.
        *holds_part(&files, command->output) =
            reads_part && (!is_call || target->language == LANGUAGE_SPIRV_TEXT);
    }
    key_map_free(&files);
    return count;
}
