// Writes the tables that spirv/grammar.h declares:
// generate_grammar OUTPUT CORE ADDITIONS EXTENDED...
#include "spirv/grammar.h"

#include <err.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { KINDS_MAX = 1024, NAMES_MAX = 32768 };

typedef struct {
    json_t *definition;
    json_t *grammar; // the file that defines it: extended sets reuse the names of kinds
} Kind;

typedef struct {
    FILE *output;
    json_t *core;
    Kind kinds[KINDS_MAX];
    size_t kind_count;
    GrammarName names[NAMES_MAX];
    size_t name_count;
} Generator;

// The JSON does not say under which name a set is imported. A set that is not listed here gets the
// name of its file. "%d" stands for the file's revision.
static const struct {
    const char *file;
    const char *import_name;
} import_names[] = {
    {"arm.experimental-ml-operations", "Arm.ExperimentalMLOperations.%d"},
    {"arm.motion-engine.100", "Arm.MotionEngine.100"},
    {"debuginfo", "DebugInfo"},
    {"glsl.std.450", "GLSL.std.450"},
    {"nonsemantic.clspvreflection", "NonSemantic.ClspvReflection.%d"},
    {"nonsemantic.debugbreak", "NonSemantic.DebugBreak"},
    {"nonsemantic.debugprintf", "NonSemantic.DebugPrintf"},
    {"nonsemantic.graph.debuginfo", "NonSemantic.Graph.DebugInfo.%d"},
    {"nonsemantic.shader.debuginfo", "NonSemantic.Shader.DebugInfo.101"},
    {"nonsemantic.shader.debuginfo.100", "NonSemantic.Shader.DebugInfo.100"},
    {"nonsemantic.vkspreflection", "NonSemantic.VkspReflection.%d"},
    {"opencl.debuginfo.100", "OpenCL.DebugInfo.100"},
    {"opencl.std.100", "OpenCL.std"},
    {"spv-amd-gcn-shader", "SPV_AMD_gcn_shader"},
    {"spv-amd-shader-ballot", "SPV_AMD_shader_ballot"},
    {"spv-amd-shader-explicit-vertex-parameter", "SPV_AMD_shader_explicit_vertex_parameter"},
    {"spv-amd-shader-trinary-minmax", "SPV_AMD_shader_trinary_minmax"},
    {"tosa.001000.1", "TOSA.001000.1"},
};

static const char *text_field(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const json_t *either_field(const json_t *object, const char *first, const char *second) {
    const json_t *field = json_object_get(object, first);
    return field ? field : json_object_get(object, second);
}

static const char *entry_name(const json_t *entry) {
    const char *name = json_string_value(either_field(entry, "opname", "enumerant"));
    if (!name)
        errx(1, "the grammar has an entry with no name");
    return name;
}

static uint32_t entry_value(const json_t *entry) {
    const json_t *value = either_field(entry, "opcode", "value");
    if (json_is_string(value))
        return (uint32_t)strtoul(json_string_value(value), NULL, 0);
    return (uint32_t)json_integer_value(value);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static size_t kind_number(const Generator *generator, const json_t *grammar, const char *name) {
    size_t in_core = KINDS_MAX;
    for (size_t i = 0; i < generator->kind_count; i++) {
        const Kind *kind = &generator->kinds[i];
        if (strcmp(text_field(kind->definition, "kind"), name) != 0)
            continue;
        if (kind->grammar == grammar)
            return i;
        if (kind->grammar == generator->core)
            in_core = i;
    }
    if (in_core == KINDS_MAX)
        errx(1, "the grammar does not define the operand kind %s", name);
    return in_core;
}

static void add_kinds(Generator *generator, json_t *grammar) {
    size_t index;
    json_t *definition;
    json_array_foreach (json_object_get(grammar, "operand_kinds"), index, definition) {
        if (generator->kind_count == KINDS_MAX)
            errx(1, "the grammar has too many operand kinds");
        generator->kinds[generator->kind_count++] = (Kind){definition, grammar};
    }
}

static void move_named_kinds_first(Generator *generator) {
#define KIND_NAME(name) #name,
    static const char *const named[] = {NAMED_KINDS(KIND_NAME)};
    for (size_t i = 0; i < sizeof named / sizeof named[0]; i++) {
        size_t position = kind_number(generator, generator->core, named[i]);
        Kind displaced = generator->kinds[i];
        generator->kinds[i] = generator->kinds[position];
        generator->kinds[position] = displaced;
    }
}

static void add_name(Generator *generator, const char *name, uint32_t scope, uint32_t value) {
    if (generator->name_count == NAMES_MAX)
        errx(1, "the grammar has too many names");
    generator->names[generator->name_count++] = (GrammarName){name, scope, value};
}

static void add_names(Generator *generator, const json_t *entries, uint32_t scope) {
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        add_name(generator, entry_name(entry), scope, entry_value(entry));
        size_t alias_index;
        json_t *alias;
        json_array_foreach (json_object_get(entry, "aliases"), alias_index, alias)
            add_name(generator, json_string_value(alias), scope, entry_value(entry));
    }
}

static int compare_names(const void *left_item, const void *right_item) {
    const GrammarName *left = left_item;
    const GrammarName *right = right_item;
    if (left->scope != right->scope)
        return left->scope < right->scope ? -1 : 1;
    return strcmp(left->name, right->name);
}

// Keeps the first line of an operand's name, without the quotes of older grammars.
static void write_operand_name(FILE *output, const char *name) {
    fputc('"', output);
    for (; *name && *name != '\n'; name++)
        if (!strchr("'\"\\?", *name))
            fputc(*name, output);
    fputc('"', output);
}

static void write_operands(Generator *generator, const json_t *grammar, const json_t *operands) {
    FILE *output = generator->output;
    if (json_array_size(operands) == 0)
        return;
    fprintf(output, ", .operand_count = %zu, .operands = (const OperandInfo[]){",
            json_array_size(operands));
    size_t index;
    json_t *operand;
    json_array_foreach (operands, index, operand) {
        char mark = text_field(operand, "quantifier")[0];
        Quantity quantity = mark == '?' ? QUANTITY_OPTIONAL : mark ? QUANTITY_ANY : QUANTITY_ONE;
        fprintf(output, "{%zu, %d, ", kind_number(generator, grammar, text_field(operand, "kind")),
                quantity);
        write_operand_name(output, text_field(operand, "name"));
        fputs("},", output);
    }
    fputc('}', output);
}

static void write_requirements(Generator *generator, const json_t *entry) {
    FILE *output = generator->output;
    size_t index;
    json_t *item;
    const json_t *capabilities = json_object_get(entry, "capabilities");
    if (json_array_size(capabilities)) {
        fprintf(output, ", .capability_count = %zu, .capabilities = (const uint32_t[]){",
                json_array_size(capabilities));
        json_array_foreach (capabilities, index, item) {
            GrammarName key = {json_string_value(item), KIND_Capability, 0};
            const GrammarName *found =
                bsearch(&key, generator->names, generator->name_count, sizeof key, compare_names);
            fprintf(output, "%uU,", found ? found->value : GRAMMAR_ABSENT);
        }
        fputc('}', output);
    }
    const json_t *extensions = json_object_get(entry, "extensions");
    if (json_array_size(extensions)) {
        fprintf(output, ", .extension_count = %zu, .extensions = (const char *const[]){",
                json_array_size(extensions));
        json_array_foreach (extensions, index, item)
            fprintf(output, "\"%s\",", json_string_value(item));
        fputc('}', output);
    }
}

static int minor_version(const char *version, int when_missing) {
    if (!version[0])
        return when_missing;
    return starts_with(version, "1.") ? (int)strtol(version + 2, NULL, 10) : MINOR_NEVER;
}

static bool has_operand(const json_t *operands, size_t index, const char *kind) {
    return strcmp(text_field(json_array_get(operands, index), "kind"), kind) == 0;
}

static void write_entry(Generator *generator, const json_t *grammar, const json_t *entry) {
    const char *name = entry_name(entry);
    const json_t *operands = either_field(entry, "operands", "parameters");
    bool has_type = has_operand(operands, 0, "IdResultType");
    bool needs_extension = json_array_size(json_object_get(entry, "extensions")) > 0;
    fprintf(generator->output,
            "{.name = \"%s\", .family = \"%s\", .value = %uU, .first_minor = %d, .last_minor = %d, "
            ".has_type = %d, .has_result = %d, .is_type = %d, .is_constant = %d",
            name, text_field(entry, "class"), entry_value(entry),
            minor_version(text_field(entry, "version"), needs_extension ? MINOR_NEVER : 0),
            minor_version(text_field(entry, "lastVersion"), MINOR_NEVER), has_type,
            has_operand(operands, has_type, "IdResult"), starts_with(name, "OpType"),
            starts_with(name, "OpConstant") || starts_with(name, "OpSpecConstant"));
    write_operands(generator, grammar, operands);
    write_requirements(generator, entry);
    fputs("},\n", generator->output);
}

// The first entry with the lowest value above that of `previous`. Older grammars list an alias as
// a second entry, which this skips.
static const json_t *next_entry(const json_t *entries, const json_t *previous) {
    const json_t *best = NULL;
    int64_t floor = previous ? (int64_t)entry_value(previous) : -1;
    int64_t lowest = INT64_MAX;
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        int64_t value = entry_value(entry);
        if (value > floor && value < lowest) {
            best = entry;
            lowest = value;
        }
    }
    return best;
}

static void write_table(Generator *generator, const json_t *grammar, const json_t *entries) {
    if (json_array_size(entries) == 0) {
        fputs("{NULL, 0}", generator->output);
        return;
    }
    size_t count = 0;
    fputs("{(const GrammarEntry[]){\n", generator->output);
    for (const json_t *entry = NULL; (entry = next_entry(entries, entry)); count++)
        write_entry(generator, grammar, entry);
    fprintf(generator->output, "}, %zu}", count);
}

static void write_opcodes(Generator *generator) {
    FILE *output = generator->output;
    const json_t *opcodes = json_object_get(generator->core, "instructions");
    fputs("const GrammarTable grammar_opcodes = ", output);
    write_table(generator, generator->core, opcodes);
    fputs(";\nconst uint16_t grammar_opcode_positions[] = {\n", output);
    size_t position = 0;
    for (const json_t *entry = NULL; (entry = next_entry(opcodes, entry));)
        fprintf(output, "[%u] = %zu,\n", entry_value(entry), ++position);
    fputs("};\nconst size_t grammar_opcode_limit = COUNT_OF(grammar_opcode_positions);\n", output);
}

static KindCategory kind_category(const json_t *definition) {
    static const char *const names[] = {"Id", "Literal", "ValueEnum", "BitEnum", "Composite"};
    const char *name = text_field(definition, "category");
    for (KindCategory category = CATEGORY_ID; category <= CATEGORY_PAIR; category++)
        if (strcmp(names[category], name) == 0)
            return category;
    errx(1, "the grammar has the unknown operand category \"%s\"", name);
}

static void write_kinds(Generator *generator) {
    FILE *output = generator->output;
    fputs("const KindInfo grammar_kinds[] = {\n", output);
    for (size_t i = 0; i < generator->kind_count; i++) {
        const Kind *kind = &generator->kinds[i];
        fprintf(output, "{.name = \"%s\", .category = %d, .enumerants = ",
                text_field(kind->definition, "kind"), kind_category(kind->definition));
        write_table(generator, kind->grammar, json_object_get(kind->definition, "enumerants"));
        size_t index;
        json_t *half;
        json_array_foreach (json_object_get(kind->definition, "bases"), index, half)
            fprintf(output, ", .halves[%zu] = {%zu, 0, \"\"}", index,
                    kind_number(generator, kind->grammar, json_string_value(half)));
        fputs("},\n", output);
    }
    fputs("};\nconst size_t grammar_kind_count = COUNT_OF(grammar_kinds);\n", output);
}

static void write_import_name(FILE *output, const char *path, const json_t *grammar) {
    const char *stem = strchr(basename(path), '.');
    const char *suffix = strstr(basename(path), ".grammar.json");
    if (!stem || !suffix || suffix == stem)
        errx(1, "%s: not named extinst.NAME.grammar.json", path);
    char file[256];
    snprintf(file, sizeof file, "%.*s", (int)(suffix - stem - 1), stem + 1);
    const char *name = file;
    for (size_t i = 0; i < sizeof import_names / sizeof import_names[0]; i++)
        if (strcmp(import_names[i].file, file) == 0)
            name = import_names[i].import_name;
    if (starts_with(name, "nonsemantic.")) {
        fputs("NonSemantic.", output);
        name += strlen("nonsemantic.");
    }
    fprintf(output, "%.*s", (int)strcspn(name, "%"), name);
    if (strchr(name, '%'))
        fprintf(output, "%d", (int)json_integer_value(json_object_get(grammar, "revision")));
}

static void write_sets(Generator *generator, char **paths, const json_t *grammars) {
    FILE *output = generator->output;
    fputs("const ExtendedSet grammar_sets[] = {\n", output);
    size_t index;
    json_t *grammar;
    json_array_foreach (grammars, index, grammar) {
        fputs("{\"", output);
        write_import_name(output, paths[index], grammar);
        fputs("\", ", output);
        write_table(generator, grammar, json_object_get(grammar, "instructions"));
        fputs("},\n", output);
    }
    fputs("};\nconst size_t grammar_set_count = COUNT_OF(grammar_sets);\n", output);
}

static void write_names(Generator *generator) {
    add_names(generator, json_object_get(generator->core, "instructions"), GRAMMAR_ABSENT);
    for (uint32_t i = 0; i < generator->kind_count; i++)
        add_names(generator, json_object_get(generator->kinds[i].definition, "enumerants"), i);
    qsort(generator->names, generator->name_count, sizeof generator->names[0], compare_names);

    FILE *output = generator->output;
    fputs("const GrammarName grammar_names[] = {\n", output);
    for (size_t i = 0; i < generator->name_count; i++) {
        const GrammarName *name = &generator->names[i];
        fprintf(output, "{\"%s\", %uU, %uU},\n", name->name, name->scope, name->value);
    }
    fputs("};\nconst size_t grammar_name_count = COUNT_OF(grammar_names);\n", output);
}

static json_t *load_grammar(Generator *generator, const char *path) {
    json_error_t error;
    json_t *grammar = json_load_file(path, 0, &error);
    if (!grammar)
        errx(1, "%s:%d: %s", path, error.line, error.text);
    add_kinds(generator, grammar);
    return grammar;
}

static void add_missing(json_t *entries, const json_t *additions) {
    size_t index;
    json_t *addition;
    json_array_foreach (additions, index, addition) {
        size_t position = 0;
        while (position < json_array_size(entries) &&
               entry_value(json_array_get(entries, position)) != entry_value(addition))
            position++;
        if (position == json_array_size(entries))
            json_array_append(entries, addition);
    }
}

static void complete_core(Generator *generator, const char *path) {
    json_t *additions = load_grammar(generator, path);
    add_missing(json_object_get(generator->core, "instructions"),
                json_object_get(additions, "instructions"));
    for (size_t i = 0; i < generator->kind_count; i++) {
        const json_t *kind = generator->kinds[i].definition;
        add_missing(
            json_object_get(kind, "enumerants"),
            json_object_get(json_object_get(additions, "enumerants"), text_field(kind, "kind")));
    }
    json_decref(additions);
}

int main(int argc, char **argv) {
    if (argc < 5)
        errx(2, "usage: generate_grammar OUTPUT CORE_GRAMMAR ADDITIONS EXTENDED_GRAMMAR...");
    static Generator generator;
    generator.core = load_grammar(&generator, argv[2]);
    complete_core(&generator, argv[3]);
    move_named_kinds_first(&generator);
    json_t *extended = json_array();
    for (int i = 4; i < argc; i++)
        json_array_append_new(extended, load_grammar(&generator, argv[i]));

    generator.output = fopen(argv[1], "w");
    if (!generator.output)
        err(1, "%s", argv[1]);
    fputs("// Generated from the grammar files of SPIRV-Headers.\n"
          "#include \"base/memory.h\"\n#include \"spirv/grammar.h\"\n",
          generator.output);
    write_names(&generator);
    write_opcodes(&generator);
    write_kinds(&generator);
    write_sets(&generator, argv + 4, extended);
    if (fclose(generator.output) != 0)
        err(1, "%s", argv[1]);
    json_decref(extended);
    json_decref(generator.core);
    return 0;
}
