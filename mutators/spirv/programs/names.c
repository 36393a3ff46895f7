// Names and source lines. A tool copies, renames and removes them along with what they mark.
#include "mutators/spirv/programs/annotations.h"

#include "base/memory.h"
#include "mutators/spirv/editing.h"

enum { MARKS_MAX = 100, LONG_NAME_MAX = 5000 };

// As people, glslang and DXC spell names, and as they clash with a shading language's own.
static const char *const PREFIXES[] = {"v",
                                       "v",
                                       "a_descriptive_name_",
                                       "a_descriptive_name_",
                                       "a_descriptive_name_",
                                       "type.ConstantBuffer.T",
                                       "in.var.TEXCOORD",
                                       "shade(vf4;i1;",
                                       "_",
                                       "_m",
                                       "gl_Own",
                                       "two__underscores",
                                       "spv",
                                       ""};
static const char *const KEYWORDS[] = {"main",     "input",  "output", "texture",
                                       "sampler",  "kernel", "vertex", "half",
                                       "register", "min",    "in",     "same"};

typedef struct {
    Builder *builder;
    const char *prefix; // NULL for keywords
    unsigned percent;
    size_t left;
    size_t padding; // of the next name
} Naming;

static void add_name(Naming *naming, uint32_t opcode, Words target) {
    Random *random = naming->builder->random;
    if (!naming->left || !random_percent(random, naming->percent))
        return;
    naming->left--;
    Buffer name = {0};
    if (naming->prefix)
        buffer_printf(&name, "%s%u", naming->prefix, target.data[target.count - 1]);
    else
        buffer_append_text(&name, RANDOM_ITEM(random, KEYWORDS));
    if (naming->padding && random_one_in(random, 6))
        for (; naming->padding > 0; naming->padding--)
            buffer_append_text(&name, "n");
    instruction_append_text(naming->builder->module,
                            build_in_section(naming->builder, opcode, target), buffer_text(&name));
    buffer_free(&name);
}

static bool is_declaration(uint32_t opcode) {
    return opcode == SpvOpVariable || opcode == SpvOpFunction || opcode == SpvOpFunctionParameter ||
           opcode == SpvOpTypeStruct ||
           (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstantOp);
}

// The old names go, but for those of functions in a kernel, where a name can make a built-in.
bool names_add(Builder *builder) {
    Module *module = builder->module;
    Random *random = builder->random;
    bool is_kernel = builder_is_kernel(builder), names_values = random_one_in(random, 3);
    Naming naming = {builder, random_one_in(random, 6) ? NULL : RANDOM_ITEM(random, PREFIXES),
                     random_one_in(random, 4) ? 50 : 100, MARKS_MAX, 0};
    if (random_one_in(random, 10))
        naming.padding = LONG_NAME_MAX - random_below(random, LONG_NAME_MAX / 4);
    FOR_EACH_INSTRUCTION (each, module)
        if ((each->opcode == SpvOpName || each->opcode == SpvOpMemberName) &&
            !(is_kernel && id_is(module, instruction_operand(each, 0), SpvOpFunction)))
            module_remove(module, each);
    FOR_EACH_INSTRUCTION (each, module) {
        Id id = instruction_result(each);
        bool is_value = instruction_type(each) && !id_is_constant(module, id);
        if (!id || (is_kernel && each->opcode == SpvOpFunction) ||
            !(is_declaration(each->opcode) || (names_values && is_value)))
            continue;
        add_name(&naming, SpvOpName, WORDS(id));
        for (uint32_t member = 0; each->opcode == SpvOpTypeStruct && member + 1 < each->count;
             member++)
            add_name(&naming, SpvOpMemberName, WORDS(id, member));
    }
    return naming.left < MARKS_MAX;
}

bool lines_add(Builder *builder) {
    Module *module = builder->module;
    Random *random = builder->random;
    Id file = module_new_id(module);
    instruction_append_text(module, build_in_section(builder, SpvOpString, WORDS(file)),
                            "source/of/the/module.txt");
    uint32_t language = builder_is_kernel(builder) ? SpvSourceLanguageOpenCL_C
                        : random_one_in(random, 3) ? SpvSourceLanguageHLSL
                        : random_one_in(random, 3) ? SpvSourceLanguageESSL
                                                   : SpvSourceLanguageGLSL;
    uint32_t version = language == SpvSourceLanguageOpenCL_C ? 200000
                       : language == SpvSourceLanguageESSL   ? 310
                                                             : 450;
    if (!module_find(module, SpvOpSource))
        build_in_section(builder, SpvOpSource, WORDS(language, version, file));
    unsigned percent = random_one_in(random, 2) ? 100 : 30, line = 0;
    for (Instruction *each = section_end(module, SECTION_ANNOTATION); each && line < 2 * MARKS_MAX;
         each = each->next) {
        bool is_declared_value = each->opcode == SpvOpVariable || each->opcode == SpvOpTypeStruct;
        if ((!is_declared_value && opcode_section(each->opcode) != SECTION_FUNCTION) ||
            instruction_is_merge(each->previous) || each->opcode == SpvOpLabel ||
            each->opcode == SpvOpFunctionEnd || !random_percent(random, percent))
            continue;
        line++;
        module_insert(module, each,
                      random_one_in(random, 12)
                          ? instruction_create(module, SpvOpNoLine, NO_WORDS)
                          : instruction_create(module, SpvOpLine, WORDS(file, line, 1)));
    }
    return line > 0;
}
