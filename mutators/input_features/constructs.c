#include "mutators/input_features/constructs.h"

#include "base/files.h"
#include "base/memory.h"
#include "spirv/bundle.h"
#include "spirv/layout.h"
#include "spirv/operands.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { CONSTRUCTS_MAX = 2, NAME_LENGTH_MAX = 48 };

typedef enum { RARE, DECLARED, COMMON, EVERYWHERE } Frequency;

typedef struct {
    TextList names[EVERYWHERE]; // in the input's order
} Census;

static void count(Census *census, Frequency frequency, const char *name, size_t length) {
    if (frequency != EVERYWHERE && length && length <= NAME_LENGTH_MAX)
        text_list_add(&census->names[frequency], path_format("%.*s", (int)length, name).text);
}

// `words` has a space before and after each.
static bool is_among(const char *words, const char *word, size_t length) {
    return strstr(words, path_format(" %.*s ", (int)length, word).text);
}

static Frequency frequency_of_opcode(const GrammarEntry *opcode) {
    const char *name = opcode->name + strlen("Op");
    if (opcode_section(opcode->value) < SECTION_GLOBAL ||
        is_among(" TypeVoid TypeBool TypeInt TypeFloat TypeVector TypePointer TypeFunction "
                 "TypeStruct Constant ConstantTrue ConstantFalse ConstantComposite ConstantNull "
                 "Undef Variable Function FunctionParameter FunctionEnd Label Branch "
                 "BranchConditional Return ReturnValue Unreachable ",
                 name, strlen(name)))
        return EVERYWHERE;
    if (is_among(" TypeArray Load Store AccessChain InBoundsAccessChain SelectionMerge IAdd ISub ",
                 name, strlen(name)) ||
        strstr(name, "Graph") || // as an entry point, one makes all functions live
        text_equal(opcode->family, "Relational_and_Logical"))
        return COMMON;
    return opcode->is_type ? DECLARED : RARE;
}

static void count_spirv(Census *census, Bytes input) {
    Module module = {0};
    module_parse(&module, input);
    FOR_EACH_INSTRUCTION (instruction, &module) {
        const GrammarEntry *opcode = instruction_info(instruction);
        const GrammarEntry *named = instruction_extended_info(&module, instruction);
        if (named)
            count(census, RARE, named->name, strlen(named->name));
        else if (opcode)
            count(census, frequency_of_opcode(opcode), opcode->name, strlen(opcode->name));
        if (instruction->opcode != SpvOpDecorate && instruction->opcode != SpvOpMemberDecorate)
            continue;
        size_t at = instruction->opcode == SpvOpDecorate ? 1 : 2;
        uint32_t decoration = instruction_operand(instruction, at);
        named = decoration == SpvDecorationBuiltIn
                    ? grammar_enumerant(KIND_BuiltIn, instruction_operand(instruction, at + 1))
                    : grammar_enumerant(KIND_Decoration, decoration);
        if (named && !is_among(" Block Offset Binding DescriptorSet Location LinkageAttributes ",
                               named->name, strlen(named->name)))
            count(census, DECLARED, named->name, strlen(named->name));
    }
    module_free(&module);
}

static size_t name_length(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || name[length] == '.')
        length++;
    return length;
}

// A builtin without its mangling, or an intrinsic without its types.
static void count_callee(Census *census, const char *callee) {
    size_t length = name_length(callee);
    if (text_starts_with(callee, "_Z")) {
        char *name;
        size_t own = strtoul(callee + strlen("_Z"), &name, 10);
        count(census, RARE, name, strnlen(name, own));
    } else if (text_starts_with(callee, "llvm.") || text_starts_with(callee, "__")) {
        const char *digit = strpbrk(callee, "0123456789"), *types = strstr(callee, ".tspirv");
        if (types && types < callee + length)
            length = (size_t)(types - callee);
        if (digit && digit < callee + length &&
            (types = memrchr(callee, '.', (size_t)(digit - callee))))
            length = (size_t)(types - callee);
        count(census, RARE, callee, length);
    } else {
        count(census, COMMON, "call", strlen("call"));
    }
}

// What follows the results of an instruction or an operation.
static const char *skip_results(const char *line) {
    line += strspn(line, " \t");
    const char *equals = strstr(line, " = ");
    return *line == '%' && equals ? equals + strlen(" = ") : line;
}

// Reduction removes the metadata that a fault does not need, except what comes as a set.
static void count_attachments(Census *census, const char *line) {
    for (const char *at = line; (at = strstr(at, " !"));) {
        size_t length = strlen("!") + name_length(at + strlen(" !"));
        at++;
        if (isalpha((unsigned char)at[1]) && text_starts_with(at + length, " !") &&
            !text_starts_with(at, "!kernel_arg_") && !text_starts_with(at, "!dbg "))
            count(census, RARE, at, length);
    }
}

static void count_llvm_line(Census *census, const char *line) {
    count_attachments(census, line);
    if (*line != ' ') {
        static const char *const keywords[] = {"alias", "ifunc", "available_externally", "comdat"};
        for (size_t i = 0; i < COUNT_OF(keywords); i++)
            if (is_among(line, keywords[i], strlen(keywords[i])))
                count(census, DECLARED, keywords[i], strlen(keywords[i]));
        if (*line == '@')
            count(census, COMMON, "a global", strlen("a global"));
        return;
    }
    const char *opcode = skip_results(line), *callee = strchr(opcode, '@');
    size_t length = name_length(opcode);
    if (is_among(" call tail musttail notail ", opcode, length))
        count_callee(census, callee ? callee + 1 : "");
    else if (!is_among(" ret br i8 i16 i32 i64 ", opcode, length)) // a switch has a line per case
        count(census, is_among(" load store alloca getelementptr ", opcode, length) ? COMMON : RARE,
              opcode, length);
}

static void count_mlir_line(Census *census, const char *line) {
    const char *name = skip_results(line);
    name += *name == '"';
    size_t length = name_length(name);
    const char *dot = memrchr(name, '.', length);
    size_t own = dot ? length - (size_t)(dot + 1 - name) : 0;
    if (dot &&
        !is_among(
            " module func return Return ReturnValue unreachable Unreachable br Branch merge yield ",
            dot + 1, own))
        count(census,
              is_among(" constant Constant undef Undef poison ", dot + 1, own) ? COMMON : RARE,
              name, length);
}

static void count_lines(Census *census, Bytes input, void (*count_line)(Census *, const char *)) {
    Buffer text = {0};
    TextList lines = {0};
    buffer_assign(&text, input);
    text_list_split(&lines, buffer_text(&text), "\n");
    for (size_t i = 0; i < lines.count; i++)
        count_line(census, lines.items[i]);
    text_list_free(&lines);
    buffer_free(&text);
}

bool constructs_list(Language language, Bytes input, TextList *constructs) {
    Census census = {0};
    if (language == LANGUAGE_SPIRV) {
        Bundle bundle = bundle_split(input);
        for (size_t i = 0; i < bundle.count; i++)
            count_spirv(&census, bundle.modules[i]);
    } else if (language != LANGUAGE_SPIRV_TEXT) {
        count_lines(&census, input, language == LANGUAGE_LLVM ? count_llvm_line : count_mlir_line);
    }
    bool are_rare = census.names[RARE].count || census.names[DECLARED].count;
    for (Frequency frequency = RARE; frequency < EVERYWHERE; frequency++) {
        const TextList *names = &census.names[frequency];
        size_t wanted = frequency == COMMON && are_rare ? 0 : CONSTRUCTS_MAX;
        for (size_t i = names->count; i-- > 0 && constructs->count < wanted;)
            if (!text_list_contains(constructs, names->items[i]))
                text_list_add(constructs, names->items[i]);
        text_list_free(&census.names[frequency]);
    }
    return are_rare;
}

bool construct_is_part_of_any_loop(const char *construct) {
    return is_among(" OpLoopMerge OpPhi ", construct, strlen(construct));
}

bool construct_is_named_in_llvm(const char *construct) {
    static const char keywords[] =
        " add addrspacecast alias alloca and ashr atomicrmw available_externally bitcast call "
        "callbr catch catchpad catchret catchswitch cleanup cleanuppad cleanupret cmpxchg comdat "
        "extractelement extractvalue fadd fcmp fdiv fence filter fmul fneg fpext fptosi fptoui "
        "fptrunc freeze frem fsub getelementptr icmp ifunc indirectbr insertelement insertvalue "
        "inttoptr invoke landingpad load lshr mul or phi ptrtoaddr ptrtoint resume sdiv select "
        "sext shl shufflevector sitofp srem store sub switch to trunc udiv uitofp unreachable "
        "urem va_arg xor zext ";
    // A switch has a line for each case, which starts with its type.
    bool is_type = *construct == 'i' && isdigit((unsigned char)construct[1]);
    // Every shader reaches its buffers through these, so they tell no fault from another.
    bool reaches_buffer = text_starts_with(construct, "llvm.spv.resource.handlefrom") ||
                          text_equal(construct, "llvm.spv.resource.getpointer");
    // No builtin is shorter than `abs`, and a program's own mangled `f` is none.
    return strlen(construct) >= strlen("abs") && !is_type && !reaches_buffer &&
           !strchr(construct, ' ') && !is_among(keywords, construct, strlen(construct));
}

const char *construct_family(const char *construct) {
    static const struct {
        const char *pattern, *family;
    } FAMILIES[] = {{"__enqueue_kernel*", "__enqueue_kernel"},
                    {"ndrange*", "ndrange"},
                    {"dot*", "dot"},
                    {"llvm.vector.reduce*", "llvm.vector.reduce"},
                    {"llvm.*.with.overflow", "llvm.*.with.overflow"},
                    {"index.cast[su]", "a cast of an index"},
                    {"@(memref|vector).@(load|store)", "a load or a store"}};
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (fnmatch(FAMILIES[i].pattern, construct, FNM_EXTMATCH) == 0)
            return FAMILIES[i].family;
    return construct;
}
