#include "mutators/spirv/programs/annotations.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/spirv/editing.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <string.h>

// The two sets number their common instructions alike.
#define DEBUG(name) NonSemanticShaderDebugInfo100Debug##name

enum { INSTRUCTIONS_MAX = 1500, DESCRIBED_MEMBERS_MAX = 6, TYPE_DEPTH_MAX = 3 };

typedef struct {
    Builder *builder;
    Module *module;
    Random *random;
    bool is_shader_set; // which takes constants where OpenCL.DebugInfo.100 takes literals
    Id set, void_type, name, file, source, unit, expression, dereference;
    IdMap types;
    uint32_t line;
} Writer;

static uint32_t number(Writer *writer, uint32_t value) {
    return writer->is_shader_set ? build_uint(writer->builder, value) : value;
}

static Instruction *detached(Writer *writer, uint32_t instruction, Words operands) {
    Instruction *call = build_detached(writer->builder, SpvOpExtInst, writer->void_type, operands);
    instruction_splice(writer->module, call, 2, 0, WORDS(writer->set, instruction));
    return call;
}

static Id put(Writer *writer, Instruction *before, uint32_t instruction, Words operands) {
    return instruction_result(
        module_insert(writer->module, before, detached(writer, instruction, operands)));
}

static Id global(Writer *writer, uint32_t instruction, Words operands) {
    return put(writer, builder_globals_end(writer->builder), instruction, operands);
}

static Id string(Writer *writer, const char *text) {
    Id id = module_new_id(writer->module);
    instruction_append_text(writer->module,
                            build_in_section(writer->builder, SpvOpString, WORDS(id)), text);
    return id;
}

static Id describe_type(Writer *writer, Id type, unsigned depth);

static Id describe_scalar(Writer *writer, Shape shape) {
    uint32_t encoding = shape.scalar == SCALAR_BOOL    ? NonSemanticShaderDebugInfo100Boolean
                        : shape.scalar == SCALAR_FLOAT ? NonSemanticShaderDebugInfo100Float
                        : shape.is_signed              ? NonSemanticShaderDebugInfo100Signed
                                                       : NonSemanticShaderDebugInfo100Unsigned;
    Id operands[] = {writer->name, build_uint(writer->builder, shape.width ? shape.width : 32),
                     number(writer, encoding), number(writer, 0)};
    return global(writer, DEBUG(TypeBasic), (Words){operands, 3U + writer->is_shader_set});
}

// OpenCL's members name their struct, which comes after them.
static Id describe_struct(Writer *writer, Id type, unsigned depth) {
    Id size = build_uint(writer->builder, 128), line = number(writer, writer->line),
       zero = number(writer, 0);
    Instruction *composite =
        detached(writer, DEBUG(TypeComposite),
                 WORDS(writer->name, number(writer, NonSemanticShaderDebugInfo100Structure),
                       writer->source, line, zero, writer->unit, writer->name, size, zero));
    for (uint32_t i = 0; i < type_member_count(writer->module, type) && i < DESCRIBED_MEMBERS_MAX;
         i++) {
        Id member = describe_type(writer, type_member(writer->module, type, i), depth),
           offset = build_uint(writer->builder, 128 * i);
        instruction_append(
            writer->module, composite,
            global(writer, DEBUG(TypeMember),
                   writer->is_shader_set
                       ? WORDS(writer->name, member, writer->source, line, zero, offset, size, zero)
                       : WORDS(writer->name, member, writer->source, line, zero,
                               instruction_result(composite), offset, size, zero)));
    }
    if (writer->is_shader_set)
        return instruction_result(
            module_insert(writer->module, builder_globals_end(writer->builder), composite));
    // There a struct may refer forward to its members, and not they to it.
    Instruction *first = composite->count > 13
                             ? module_definition(writer->module, instruction_operand(composite, 13))
                             : builder_globals_end(writer->builder);
    return instruction_result(module_insert(writer->module, first, composite));
}

static Id describe_new_type(Writer *writer, Id type, unsigned depth) {
    const Module *module = writer->module;
    Shape shape = type_shape(module, type);
    uint32_t count = type_member_count(module, type);
    if (shape.lanes == 1 || depth == 0 || count == 0)
        return describe_scalar(writer, shape);
    if (id_is(module, type, SpvOpTypeStruct))
        return describe_struct(writer, type, depth - 1);
    Id member = describe_type(writer, type_member(module, type, 0), shape.scalar ? 0 : depth - 1);
    if (shape.scalar && count <= 4)
        return global(writer, DEBUG(TypeVector), WORDS(member, number(writer, count)));
    return global(writer, DEBUG(TypeArray), WORDS(member, build_uint(writer->builder, count)));
}

static Id describe_type(Writer *writer, Id type, unsigned depth) {
    Id known = (Id)(uintptr_t)id_map_get(&writer->types, type);
    if (!known) {
        known = describe_new_type(writer, type, depth);
        id_map_put(&writer->types, type, (void *)(uintptr_t)known);
    }
    return known;
}

static Id describe_local(Writer *writer, Id type, Id scope) {
    Id described = describe_type(writer, type, TYPE_DEPTH_MAX),
       line = number(writer, writer->line++), zero = number(writer, 0);
    return global(writer, DEBUG(LocalVariable),
                  WORDS(writer->name, described, writer->source, line, zero, scope,
                        number(writer, NonSemanticShaderDebugInfo100FlagIsLocal)));
}

static void mark_line(Writer *writer, Instruction *before) {
    uint32_t line = writer->line++;
    if (writer->is_shader_set && !random_one_in(writer->random, 4)) {
        Id at = number(writer, 1 + line % 8), column = number(writer, 1);
        put(writer, before, DEBUG(Line), WORDS(writer->source, at, at, column, column));
    } else {
        module_insert(writer->module, before,
                      instruction_create(writer->module, SpvOpLine, WORDS(writer->file, line, 1)));
    }
}

static Id describe_signature(Writer *writer, const Instruction *function) {
    Id result = instruction_type(function), zero = number(writer, 0),
       line = number(writer, 1 + writer->line++ % 8);
    Id type = global(writer, DEBUG(TypeFunction),
                     WORDS(zero, result == writer->void_type
                                     ? result
                                     : describe_type(writer, result, TYPE_DEPTH_MAX)));
    Id operands[] = {writer->name,   type,
                     writer->source, line,
                     zero,           writer->unit,
                     writer->name,   number(writer, NonSemanticShaderDebugInfo100FlagIsDefinition),
                     line,           instruction_result(function)};
    return global(writer, DEBUG(Function),
                  (Words){operands, COUNT_OF(operands) - writer->is_shader_set});
}

static void declare_locals(Writer *writer, Instruction *function, Instruction *body, Id scope) {
    for (const Instruction *each = function->next; each != body && each->opcode != SpvOpExtInst;
         each = each->next) {
        Id type = instruction_type(each), pointee = type_pointee(writer->module, type);
        if (!type || (!pointee && !type_is_plain_data(writer->module, type)) ||
            random_one_in(writer->random, 4))
            continue;
        Id local = describe_local(writer, pointee ? pointee : type, scope);
        // A value that is read through a pointer is another way to declare a variable.
        bool is_declared = pointee && !random_one_in(writer->random, 6);
        put(writer, body, is_declared ? DEBUG(Declare) : DEBUG(Value),
            WORDS(local, instruction_result(each),
                  pointee && !is_declared ? writer->dereference : writer->expression));
    }
}

static void describe_code(Writer *writer, Instruction *at, Id scope) {
    Random *random = writer->random;
    for (; !instruction_is_merge(at) && !opcode_ends_block(at->opcode) && at->next; at = at->next) {
        if (random_one_in(random, 6))
            mark_line(writer, at);
        if (random_one_in(random, 10) && type_is_plain_data(writer->module, instruction_type(at))) {
            Id local = describe_local(writer, instruction_type(at), scope);
            put(writer, at->next, DEBUG(Value),
                WORDS(local, instruction_result(at), writer->expression));
            at = at->next;
        }
    }
}

static Id inlined_at(Writer *writer, Id scope) {
    Id line = number(writer, 1), site = global(writer, DEBUG(InlinedAt), WORDS(line, scope));
    return random_one_in(writer->random, 2)
               ? site
               : global(writer, DEBUG(InlinedAt), WORDS(line, scope, site));
}

static void describe_function(Writer *writer, Instruction *function) {
    Instruction *entry = function_entry(function);
    Id described = describe_signature(writer, function), scope = described;
    for (Instruction *label = entry; label && label->opcode != SpvOpFunctionEnd;
         label = label->next) {
        Instruction *body = label->opcode == SpvOpLabel ? block_body(label) : NULL;
        if (!body)
            continue;
        if (random_one_in(writer->random, 3)) {
            Id line = number(writer, 1 + writer->line++ % 8);
            scope = global(writer, DEBUG(LexicalBlock),
                           WORDS(writer->source, line, line,
                                 random_one_in(writer->random, 2) ? scope : described));
        }
        if (label != entry && random_one_in(writer->random, 10))
            put(writer, body, DEBUG(NoScope), NO_WORDS);
        else if (random_one_in(writer->random, 6))
            put(writer, body, DEBUG(Scope), WORDS(scope, inlined_at(writer, described)));
        else
            put(writer, body, DEBUG(Scope), WORDS(scope));
        if (label == entry)
            declare_locals(writer, function, body, scope);
        if (label == entry && writer->is_shader_set)
            put(writer, body, DEBUG(FunctionDefinition),
                WORDS(described, instruction_result(function)));
        describe_code(writer, body, scope);
    }
}

static void describe_global(Writer *writer, const Instruction *variable) {
    Id type = describe_type(writer, type_pointee(writer->module, instruction_type(variable)),
                            TYPE_DEPTH_MAX),
       zero = number(writer, 0);
    global(writer, DEBUG(GlobalVariable),
           WORDS(writer->name, type, writer->source, number(writer, 1), zero, writer->unit,
                 writer->name, instruction_result(variable),
                 number(writer, NonSemanticShaderDebugInfo100FlagIsDefinition)));
}

static bool has_debug_info(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpExtInstImport && strstr(instruction_text(each, 1), "DebugInfo"))
            return true;
    return false;
}

bool debug_info_add(Builder *builder) {
    Module *module = builder->module;
    if (has_debug_info(module) || !module_find(module, SpvOpLabel) ||
        module->instruction_count > INSTRUCTIONS_MAX)
        return false;
    bool is_kernel = builder_is_kernel(builder);
    Writer writer = {builder, module, builder->random,
                     random_percent(builder->random, is_kernel ? 35 : 65), .line = 1};
    writer.types = module_id_map(module);
    writer.set = build_import(builder, writer.is_shader_set ? "NonSemantic.Shader.DebugInfo.100"
                                                            : "OpenCL.DebugInfo.100");
    writer.void_type = build_void_type(builder);
    writer.name = string(&writer, "name");
    writer.file = string(&writer, "file");
    writer.source = global(&writer, DEBUG(Source), WORDS(writer.file));
    Id version = number(&writer, 1), dwarf = number(&writer, 4);
    writer.unit = global(
        &writer, DEBUG(CompilationUnit),
        WORDS(version, dwarf, writer.source,
              number(&writer, is_kernel ? SpvSourceLanguageOpenCL_C : SpvSourceLanguageHLSL)));
    writer.expression = global(&writer, DEBUG(Expression), NO_WORDS);
    Id operation = global(&writer, DEBUG(Operation),
                          WORDS(number(&writer, NonSemanticShaderDebugInfo100Deref)));
    writer.dereference = global(&writer, DEBUG(Expression), WORDS(operation));
    FOR_EACH_INSTRUCTION (each, module) {
        if (each->opcode == SpvOpFunction && function_entry(each))
            describe_function(&writer, each);
        else if (each->opcode == SpvOpVariable &&
                 instruction_operand(each, 2) != SpvStorageClassFunction &&
                 random_one_in(writer.random, 2))
            describe_global(&writer, each);
    }
    return true;
}
