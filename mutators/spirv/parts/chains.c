#include "mutators/spirv/parts/chains.h"

#include "mutators/spirv/generator/generate.h"

#include <string.h>

enum { INDEXES_MAX = 6, BLOCK_MEMBERS_MAX = 3 };

uint32_t chain_random_opcode(Random *random, ChainFilter filter) {
    uint32_t picked = GRAMMAR_ABSENT;
    size_t count = 0;
    for (size_t index = 0; index < grammar_opcodes.count; index++) {
        uint32_t opcode = grammar_opcodes.entries[index].value;
        ChainLayout layout;
        if (chain_layout(opcode, &layout) && (!filter || filter(&layout)) &&
            random_one_in(random, ++count))
            picked = opcode;
    }
    return picked;
}

Id build_untyped_pointer_type(Builder *builder, uint32_t storage) {
    const GrammarEntry *entry = grammar_opcode_named("OpTypeUntypedPointerKHR");
    return build_support(builder, entry) ? build_global(builder, entry->value, 0, WORDS(storage))
                                         : 0;
}

bool build_variable_pointers(Builder *builder, Id type) {
    uint32_t storage;
    if (!type_is_pointer(builder->module, type, &storage))
        return false;
    if (builder_is_kernel(builder) || storage == SpvStorageClassPhysicalStorageBuffer)
        return true;
    return (storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassWorkgroup) &&
           build_capability(builder, SpvCapabilityVariablePointers);
}

Instruction *build_aligned_load(Builder *builder, Id pointer) {
    Id pointee = type_pointee(builder->module, value_type(builder->module, pointer));
    return build_code(builder, SpvOpLoad, pointee, WORDS(pointer, SpvMemoryAccessAlignedMask, 8));
}

Id build_buffer(Builder *builder, uint32_t storage) {
    Id members[BLOCK_MEMBERS_MAX];
    size_t count = 1 + random_below(builder->random, BLOCK_MEMBERS_MAX);
    for (size_t index = 0; index < count; index++)
        members[index] = build_random_type(builder, 2);
    if (storage == SpvStorageClassStorageBuffer && random_one_in(builder->random, 2))
        members[count - 1] =
            build_new_global(builder, SpvOpTypeRuntimeArray, 0, WORDS(members[count - 1]));
    Id plain = build_new_global(builder, SpvOpTypeStruct, 0, (Words){members, count});
    Id block = generate_layout(builder, plain);
    module_remove(builder->module, module_definition(builder->module, plain));
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    return build_pointer(builder, storage, block);
}

// Only a constant can be out of range for the validator.
static Id build_any_index(Builder *builder) {
    Id type = random_one_in(builder->random, 4)
                  ? build_int_type(builder, random_one_in(builder->random, 2) ? 16 : 64, true)
                  : build_int_type(builder, 32, false);
    Id value = builder_pick_value_of(builder, type);
    if (value && !id_is_constant(builder->module, value))
        return value;
    Id zero = build_constant(builder, type, 0);
    return random_one_in(builder->random, 2)
               ? zero
               : build_operation(builder, SpvOpCopyObject, type, WORDS(zero));
}

// Appends indexes into `type`, and returns the type that they select.
static Id add_indexes(Builder *builder, Id type, Id *operands, size_t *count) {
    const Module *module = builder->module;
    for (size_t depth = 0; depth < INDEXES_MAX && type_member(module, type, 0); depth++) {
        if (random_one_in(builder->random, 6) && type_is_plain_data(module, type))
            break;
        uint32_t member = random_below(builder->random, type_member_count(module, type));
        bool is_fixed = id_is(module, type, SpvOpTypeStruct) || random_one_in(builder->random, 2);
        operands[(*count)++] = is_fixed ? build_uint(builder, member) : build_any_index(builder);
        type = type_member(module, type, member);
    }
    return type;
}

static Instruction *build_raw_chain(Builder *builder, uint32_t opcode, Id base, uint32_t storage) {
    Id word = build_int_type(builder, 32, false);
    Id stride = build_uint(builder, 4U << random_below(builder->random, 3));
    Id index = build_value(builder, word);
    Id offset = build_uint(builder, 0);
    return build_code(builder, opcode, build_pointer_type(builder, storage, word),
                      WORDS(base, stride, index, offset));
}

Instruction *build_chain_from(Builder *builder, uint32_t opcode, Id base) {
    Id base_type = value_type(builder->module, base);
    Id pointee = type_pointee(builder->module, base_type);
    uint32_t storage;
    ChainLayout layout;
    if (!chain_layout(opcode, &layout) || !type_is_pointer(builder->module, base_type, &storage) ||
        !build_support(builder, grammar_opcode(opcode)))
        return NULL;
    if (layout.stride)
        return build_raw_chain(builder, opcode, base, storage);

    Id operands[3 + INDEXES_MAX];
    size_t count = 0;
    if (layout.base_type)
        operands[count++] = pointee;
    operands[count++] = base;
    if (layout.element)
        operands[count++] = build_any_index(builder);
    Id selected = add_indexes(builder, pointee, operands, &count);
    Id type = layout.base_type ? build_untyped_pointer_type(builder, storage)
                               : build_pointer_type(builder, storage, selected);
    return type ? build_code(builder, opcode, type, (Words){operands, count}) : NULL;
}

// In a shader, stepping a pointer takes a stride on its type.
static Id build_steppable_pointer(Builder *builder, uint32_t storage) {
    Id word = build_int_type(builder, 32, false);
    Id pointer = build_pointer(builder, storage, word);
    Id type = value_type(builder->module, pointer);
    if (!module_decoration(builder->module, type, SpvDecorationArrayStride))
        build_decoration(builder, type, WORDS(SpvDecorationArrayStride, 4));
    build_variable_pointers(builder, type);
    return pointer;
}

static bool points_to_composite(const Module *module, Id type) {
    return type_member(module, type_pointee(module, type), 0) != 0;
}

static Id build_base(Builder *builder, uint32_t opcode, const ChainLayout *layout) {
    bool is_plain_form = !layout->element && !layout->stride && !layout->base_type;
    if (is_plain_form || (builder_is_kernel(builder) && !layout->stride)) {
        Id base = builder_pick_value(builder, points_to_composite);
        if (base && !random_one_in(builder->random, 4))
            return base;
        return build_variable(builder, SpvStorageClassFunction, build_random_type(builder, 3));
    }
    // No logical pointer may be stepped in bounds.
    bool is_physical =
        strstr(grammar_opcode(opcode)->name, "InBounds") || random_one_in(builder->random, 4);
    if (layout->element)
        return build_steppable_pointer(builder, is_physical ? SpvStorageClassPhysicalStorageBuffer
                                                            : SpvStorageClassStorageBuffer);
    return build_buffer(builder, SpvStorageClassStorageBuffer);
}

Instruction *build_chain(Builder *builder, uint32_t opcode) {
    ChainLayout layout;
    if (!chain_layout(opcode, &layout))
        return NULL;
    return build_chain_from(builder, opcode, build_base(builder, opcode, &layout));
}
