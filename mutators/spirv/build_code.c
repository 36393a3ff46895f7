// Finds or makes functions, places for code, variables and values.
#include "mutators/spirv/builder.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/spirv/editing.h"
#include "spirv/flow.h"

// In larger modules, values come only from the cursor's own block and from the globals.
enum { ANALYSED_INSTRUCTIONS_MAX = 4096 };

// Graphs come after all functions.
static Instruction *functions_end(const Module *module) {
    uint32_t graph = grammar_opcode_value("OpGraphARM");
    uint32_t graph_entry_point = grammar_opcode_value("OpGraphEntryPointARM");
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->opcode == graph || instruction->opcode == graph_entry_point)
            return instruction;
    return NULL;
}

static Instruction *insert(Builder *builder, Instruction *before, uint32_t opcode, Id type,
                           Words operands) {
    return module_insert(builder->module, before, build_detached(builder, opcode, type, operands));
}

Instruction *build_function(Builder *builder, Id return_type, Words parameter_types) {
    Module *module = builder->module;
    Instruction *signature = instruction_create(module, SpvOpNop, parameter_types);
    instruction_splice(module, signature, 0, 0, WORDS(return_type));
    Id type = build_global(builder, SpvOpTypeFunction, 0, instruction_words(signature, 0));
    Id result = id_is(module, return_type, SpvOpTypeVoid) ? 0
                : type_is_plain_data(module, return_type) ? build_null(builder, return_type)
                                                          : build_undef(builder, return_type);

    Instruction *end = functions_end(module);
    Instruction *function = insert(builder, end, SpvOpFunction, return_type, WORDS(0, type));
    for (size_t i = 0; i < parameter_types.count; i++)
        insert(builder, end, SpvOpFunctionParameter, parameter_types.data[i], NO_WORDS);
    insert(builder, end, SpvOpLabel, 0, NO_WORDS);
    insert(builder, end, result ? SpvOpReturnValue : SpvOpReturn, 0,
           result ? WORDS(result) : NO_WORDS);
    insert(builder, end, SpvOpFunctionEnd, 0, NO_WORDS);
    return function;
}

static void add_mode(Builder *builder, Id function, Words mode) {
    Instruction *instruction = build_in_section(builder, SpvOpExecutionMode, WORDS(function));
    instruction_splice(builder->module, instruction, 1, 0, mode);
}

void build_required_modes(Builder *builder, Id function, uint32_t model) {
    static const uint32_t inputs[] = {SpvExecutionModeInputPoints, SpvExecutionModeInputLines,
                                      SpvExecutionModeInputLinesAdjacency,
                                      SpvExecutionModeTriangles,
                                      SpvExecutionModeInputTrianglesAdjacency};
    static const uint32_t strips[] = {SpvExecutionModeOutputPoints, SpvExecutionModeOutputLineStrip,
                                      SpvExecutionModeOutputTriangleStrip};
    static const uint32_t patches[] = {SpvExecutionModeTriangles, SpvExecutionModeQuads,
                                       SpvExecutionModeIsolines};
    static const uint32_t meshes[] = {SpvExecutionModeOutputPoints, SpvExecutionModeOutputLinesNV,
                                      SpvExecutionModeOutputTrianglesNV};
    Random *random = builder->random;
    switch (model) {
    case SpvExecutionModelFragment:
        add_mode(builder, function, WORDS(SpvExecutionModeOriginUpperLeft));
        break;
    case SpvExecutionModelGeometry:
        add_mode(builder, function, WORDS(RANDOM_ITEM(random, inputs)));
        add_mode(builder, function, WORDS(RANDOM_ITEM(random, strips)));
        break;
    case SpvExecutionModelTessellationControl:
    case SpvExecutionModelTessellationEvaluation:
        add_mode(builder, function, WORDS(RANDOM_ITEM(random, patches)));
        break;
    case SpvExecutionModelMeshNV:
    case SpvExecutionModelMeshEXT:
        add_mode(builder, function, WORDS(SpvExecutionModeOutputVertices, 3));
        add_mode(builder, function, WORDS(SpvExecutionModeOutputPrimitivesNV, 3));
        add_mode(builder, function, WORDS(RANDOM_ITEM(random, meshes)));
        __attribute__((fallthrough));
    case SpvExecutionModelGLCompute:
    case SpvExecutionModelTaskNV:
    case SpvExecutionModelTaskEXT:
        add_mode(builder, function, WORDS(SpvExecutionModeLocalSize, 2, 2, 1));
        break;
    default:
        break;
    }
}

Instruction *build_entry_point(Builder *builder, uint32_t execution_model) {
    Module *module = builder->module;
    if (!module_find(module, SpvOpMemoryModel)) {
        Words models = execution_model == SpvExecutionModelKernel
                           ? WORDS(SpvAddressingModelPhysical64, SpvMemoryModelOpenCL)
                           : WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450);
        build_support_for(builder, build_in_section(builder, SpvOpMemoryModel, models));
    }
    Instruction *function = build_function(builder, build_void_type(builder), NO_WORDS);
    Id id = instruction_result(function);
    char name[16] = "main";
    if (module_find(module, SpvOpEntryPoint))
        TEXT_FORMAT(name, "main%u", id);
    Instruction *entry = build_in_section(builder, SpvOpEntryPoint, WORDS(execution_model, id));
    instruction_append_text(module, entry, name);
    build_support_for(builder, entry);
    build_required_modes(builder, id, execution_model);
    return function;
}

void build_cursor(Builder *builder) {
    Instruction *label = builder_pick_opcode(builder, SpvOpLabel);
    Instruction *place = block_body(label);
    if (!place) {
        uint32_t model = builder_is_kernel(builder)          ? SpvExecutionModelKernel
                         : random_one_in(builder->random, 2) ? SpvExecutionModelGLCompute
                                                             : SpvExecutionModelFragment;
        place = function_entry(build_entry_point(builder, model))->next;
    }
    // The end of the block sees the most values, so it gets a share of its own.
    bool at_end = random_one_in(builder->random, 3);
    builder->cursor = place;
    for (size_t count = 2; place->next && !instruction_is_merge(place) &&
                           !opcode_ends_block(place->opcode) && place->opcode != SpvOpFunctionEnd;
         count++) {
        place = place->next;
        if (at_end || random_one_in(builder->random, count))
            builder->cursor = place;
    }
}

static Instruction *cursor(Builder *builder) {
    if (!builder->cursor)
        build_cursor(builder);
    return builder->cursor;
}

Instruction *build_code(Builder *builder, uint32_t opcode, Id type, Words operands) {
    return insert(builder, cursor(builder), opcode, type, operands);
}

Id build_operation(Builder *builder, uint32_t opcode, Id type, Words operands) {
    return instruction_result(build_code(builder, opcode, type, operands));
}

void build_interface(Builder *builder, Id variable) {
    Module *module = builder->module;
    uint32_t storage = instruction_operand(module_definition(module, variable), 2);
    if (storage != SpvStorageClassInput && storage != SpvStorageClassOutput &&
        module_minor_version(module) < 4)
        return;
    FOR_EACH_INSTRUCTION (entry, module) {
        if (entry->opcode == SpvOpFunction)
            break;
        if (entry->opcode == SpvOpEntryPoint && !instruction_uses(module, entry, variable))
            instruction_append(module, entry, variable);
    }
}

static uint32_t free_location(const Module *module) {
    uint32_t location = 0;
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->opcode == SpvOpDecorate &&
            instruction_operand(instruction, 1) == SpvDecorationLocation &&
            instruction_operand(instruction, 2) >= location)
            location = instruction_operand(instruction, 2) + 4;
    return location;
}

static bool has_fragment_stage(const Module *module) {
    FOR_EACH_INSTRUCTION (entry, module)
        if (entry->opcode == SpvOpEntryPoint &&
            instruction_operand(entry, 0) == SpvExecutionModelFragment)
            return true;
    return false;
}

void build_variable_decorations(Builder *builder, Id variable) {
    const Module *module = builder->module;
    uint32_t storage = instruction_operand(module_definition(module, variable), 2);
    if (builder_is_kernel(builder))
        return;
    if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
        storage == SpvStorageClassStorageBuffer) {
        build_decoration(builder, variable, WORDS(SpvDecorationDescriptorSet, 0));
        build_decoration(builder, variable, WORDS(SpvDecorationBinding, variable));
    } else if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput) {
        build_decoration(builder, variable, WORDS(SpvDecorationLocation, free_location(module)));
    }
    Shape shape = type_shape(module, type_pointee(module, value_type(module, variable)));
    if (storage == SpvStorageClassInput && (shape.scalar != SCALAR_FLOAT || shape.width > 32) &&
        has_fragment_stage(module))
        build_decoration(builder, variable, WORDS(SpvDecorationFlat));
}

void build_place_variable(Builder *builder, Instruction *variable) {
    if (instruction_operand(variable, 2) == SpvStorageClassFunction) {
        Instruction *entry = function_entry(enclosing_function(cursor(builder)));
        module_insert(builder->module, entry ? entry->next : builder->cursor, variable);
        return;
    }
    module_insert(builder->module, builder_globals_end(builder), variable);
    build_interface(builder, instruction_result(variable));
}

Id build_variable(Builder *builder, uint32_t storage, Id pointee) {
    Id type = build_pointer_type(builder, storage, pointee);
    Instruction *variable = build_detached(builder, SpvOpVariable, type, WORDS(storage));
    build_place_variable(builder, variable);
    build_variable_decorations(builder, instruction_result(variable));
    return instruction_result(variable);
}

static Id build_block_member(Builder *builder, uint32_t storage, Id member) {
    Id block = build_new_global(builder, SpvOpTypeStruct, 0, WORDS(member));
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    build_member_decoration(builder, block, 0, WORDS(SpvDecorationOffset, 0));
    Id variable = build_variable(builder, storage, block);
    Id type = build_pointer_type(builder, storage, member);
    return build_operation(builder, SpvOpAccessChain, type,
                           WORDS(variable, build_uint(builder, 0)));
}

static Id build_physical_pointer(Builder *builder, Id type) {
    Instruction *memory_model = module_find(builder->module, SpvOpMemoryModel);
    if (!builder_is_kernel(builder))
        instruction_set(memory_model, 0, SpvAddressingModelPhysicalStorageBuffer64);
    Id address = build_constant(builder, build_int_type(builder, 64, false), 0);
    return build_operation(builder, SpvOpConvertUToPtr, type, WORDS(address));
}

Id build_pointer(Builder *builder, uint32_t storage, Id pointee) {
    Id type = build_pointer_type(builder, storage, pointee);
    switch (storage) {
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
        if (module_decoration(builder->module, pointee, SpvDecorationBlock))
            return build_variable(builder, storage, pointee);
        return build_block_member(builder, storage, pointee);
    case SpvStorageClassPhysicalStorageBuffer:
        return build_physical_pointer(builder, type);
    case SpvStorageClassGeneric:
        return build_operation(builder, SpvOpPtrCastToGeneric, type,
                               WORDS(build_variable(builder, SpvStorageClassFunction, pointee)));
    default:
        return build_variable(builder, storage, pointee);
    }
}

typedef struct {
    Builder *builder;
    TypeFilter filter;
    Id type; // 0 for any
    Id picked;
    size_t weight;
} ValueSearch;

static void offer(ValueSearch *search, const Instruction *instruction, size_t weight) {
    const Module *module = search->builder->module;
    Id type = instruction_type(instruction);
    if (!type || (search->type && type != search->type) || instruction->opcode == SpvOpFunction)
        return;
    if (id_is(module, type, SpvOpTypeVoid) || (search->filter && !search->filter(module, type)))
        return;
    search->weight += weight;
    if (random_below(search->builder->random, search->weight) < weight)
        search->picked = instruction_result(instruction);
}

// Goes back to the start of the block; from the entry block, on through the parameters.
static void offer_block(ValueSearch *search, const Instruction *last, bool is_own) {
    for (; last && last->opcode != SpvOpLabel && last->opcode != SpvOpFunction;
         last = last->previous)
        if (is_own || last->opcode != SpvOpSampledImage)
            offer(search, last, 3);
    for (; last && last->previous && last->previous->opcode == SpvOpFunctionParameter;
         last = last->previous)
        offer(search, last->previous, 3);
}

static Id search_values(ValueSearch *search) {
    Module *module = search->builder->module;
    Instruction *before = cursor(search->builder)->previous;
    Instruction *label = enclosing_label(before);
    Instruction *function = enclosing_function(label);
    if (label)
        offer_block(search, before, true);
    if (function && label != function_entry(function) &&
        module->instruction_count <= ANALYSED_INSTRUCTIONS_MAX) {
        Flow flow = flow_analyse(module, function);
        const Block *block = flow_block(&flow, instruction_result(label));
        while (block && (block = block->dominator))
            offer_block(search, block->last, false);
    }
    for (Instruction *global = module->first; global && global->opcode != SpvOpFunction;
         global = global->next)
        offer(search, global, 1);

    const Instruction *picked = module_definition(module, search->picked);
    if (instruction_is(picked, SpvOpVariable) &&
        instruction_operand(picked, 2) != SpvStorageClassFunction)
        build_interface(search->builder, search->picked);
    return search->picked;
}

Id builder_pick_value(Builder *builder, TypeFilter filter) {
    return search_values(&(ValueSearch){.builder = builder, .filter = filter});
}

Id builder_pick_value_of(Builder *builder, Id type) {
    return type ? search_values(&(ValueSearch){.builder = builder, .type = type}) : 0;
}

static bool is_resource(const Module *module, Id type) {
    return id_is(module, type, SpvOpTypeImage) || id_is(module, type, SpvOpTypeSampler) ||
           id_is(module, type, SpvOpTypeSampledImage) ||
           id_is(module, type, SpvOpTypeAccelerationStructureKHR);
}

Id build_value(Builder *builder, Id type) {
    const Module *module = builder->module;
    bool plain = type_is_plain_data(module, type);
    Id existing =
        plain && random_one_in(builder->random, 4) ? 0 : builder_pick_value_of(builder, type);
    if (existing)
        return existing;
    if (plain)
        return build_random_constant(builder, type);
    uint32_t storage;
    if (type_pointee(module, type) && type_is_pointer(module, type, &storage)) {
        // Pointer types need not be unique, so the new pointer may be of a duplicate of this type.
        Id pointer = build_pointer(builder, storage, type_pointee(module, type));
        instruction_set(module_definition(module, pointer), 0, type);
        return pointer;
    }
    if (is_resource(module, type) && !builder_is_kernel(builder))
        return build_operation(
            builder, SpvOpLoad, type,
            WORDS(build_variable(builder, SpvStorageClassUniformConstant, type)));
    return build_undef(builder, type);
}
