// Reaches the same memory through another form of pointer, and adds accesses and cyclic types.
#include "spirv/pointers.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/branches.h"
#include "mutators/spirv/parts/chains.h"
#include "mutators/spirv/parts/code.h"

typedef struct {
    Instruction *user;
    size_t index;
    Id pointer;
    Id type;
    uint32_t storage;
} Access;

// Only these may be variable or untyped pointers in a shader.
static bool is_in_shared_memory(const Builder *builder, uint32_t storage) {
    return builder_is_kernel(builder) || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPhysicalStorageBuffer;
}

static bool accesses_memory(const Module *module, const Instruction *instruction) {
    (void)module;
    uint32_t opcode = instruction->opcode;
    return opcode == SpvOpLoad || opcode == SpvOpStore ||
           (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor);
}

static bool describe_access(Builder *builder, Instruction *user, Access *access) {
    if (!user)
        return false;
    size_t index = instruction_info(user)->has_result ? 2 : 0;
    Id pointer = instruction_operand(user, index);
    *access = (Access){user, index, pointer, value_type(builder->module, pointer), 0};
    return type_is_plain_data(builder->module, type_pointee(builder->module, access->type)) &&
           type_is_pointer(builder->module, access->type, &access->storage) &&
           code_place_before(builder, user);
}

// A load, store or atomic of the module, or a new load. The cursor is left before it.
static bool pick_or_build_access(Builder *builder, bool needs_shared_memory, Access *access) {
    for (unsigned tries = 0; tries < 3; tries++)
        if (describe_access(builder, builder_pick(builder, accesses_memory), access) &&
            (!needs_shared_memory || is_in_shared_memory(builder, access->storage)))
            return true;
    uint32_t storage =
        builder_is_kernel(builder) ? SpvStorageClassFunction : SpvStorageClassStorageBuffer;
    Id pointer = build_pointer(builder, storage, build_float_type(builder, 32));
    Instruction *load = build_aligned_load(builder, pointer);
    code_keep_alive(builder, instruction_result(load));
    return describe_access(builder, load, access);
}

static bool pick_variable_access(Builder *builder, Access *access) {
    return pick_or_build_access(builder, true, access) &&
           build_variable_pointers(builder, access->type);
}

static bool redirect(const Access *access, Id pointer) {
    instruction_set(access->user, access->index, pointer);
    return pointer != 0;
}

static bool through_copy(Builder *builder) {
    static const uint32_t opcodes[] = {SpvOpCopyObject, SpvOpAccessChain, SpvOpInBoundsAccessChain};
    Access access;
    return pick_or_build_access(builder, false, &access) &&
           redirect(&access, build_operation(builder, RANDOM_ITEM(builder->random, opcodes),
                                             access.type, WORDS(access.pointer)));
}

static bool through_pointer_chain(Builder *builder) {
    Access access;
    if (!pick_variable_access(builder, &access))
        return false;
    if (!builder_is_kernel(builder) &&
        !module_decoration(builder->module, access.type, SpvDecorationArrayStride))
        build_decoration(builder, access.type, WORDS(SpvDecorationArrayStride, 256));
    Id element = build_value(builder, build_int_type(builder, 32, false));
    return redirect(&access, build_operation(builder, SpvOpPtrAccessChain, access.type,
                                             WORDS(access.pointer, element)));
}

static Id same_or_null(Builder *builder, const Access *access) {
    return access->storage == SpvStorageClassPhysicalStorageBuffer ||
                   random_one_in(builder->random, 2)
               ? access->pointer
               : build_null(builder, access->type);
}

static bool through_select(Builder *builder) {
    Access access;
    if (!pick_variable_access(builder, &access))
        return false;
    Id condition = build_value(builder, build_bool_type(builder));
    return redirect(
        &access, build_operation(builder, SpvOpSelect, access.type,
                                 WORDS(condition, access.pointer, same_or_null(builder, &access))));
}

static bool through_phi(Builder *builder) {
    Access access;
    return pick_variable_access(builder, &access) && cursor_can_split(builder) &&
           builder->cursor == access.user &&
           redirect(&access, build_diamond(builder, access.type, access.pointer,
                                           same_or_null(builder, &access)));
}

static bool through_memory(Builder *builder) {
    Access access;
    if (!pick_variable_access(builder, &access))
        return false;
    Id holder = build_variable(builder, SpvStorageClassFunction, access.type);
    if (access.storage == SpvStorageClassPhysicalStorageBuffer)
        build_decoration(builder, holder, WORDS(SpvDecorationAliasedPointer));
    build_code(builder, SpvOpStore, 0, WORDS(holder, access.pointer));
    return redirect(&access, build_operation(builder, SpvOpLoad, access.type, WORDS(holder)));
}

static bool through_cast(Builder *builder) {
    Access access;
    if (!pick_or_build_access(builder, true, &access) ||
        (!builder_is_kernel(builder) && access.storage != SpvStorageClassPhysicalStorageBuffer))
        return false;
    uint32_t there = SpvOpConvertPtrToU;
    uint32_t back = SpvOpConvertUToPtr;
    Id between = 0;
    unsigned form = builder_is_kernel(builder) ? random_below(builder->random, 3) : 0;
    if (form == 0) {
        between = build_int_type(builder, 64, false);
    } else if (form == 1 && (access.storage == SpvStorageClassFunction ||
                             access.storage == SpvStorageClassWorkgroup ||
                             access.storage == SpvStorageClassCrossWorkgroup)) {
        there = SpvOpPtrCastToGeneric;
        back = SpvOpGenericCastToPtr;
        between = build_pointer_type(builder, SpvStorageClassGeneric,
                                     type_pointee(builder->module, access.type));
    } else {
        there = back = SpvOpBitcast;
        between = build_pointer_type(builder, access.storage, build_random_type(builder, 1));
    }
    Id cast = build_operation(builder, there, between, WORDS(access.pointer));
    return redirect(&access, build_operation(builder, back, access.type, WORDS(cast)));
}

static bool through_untyped_pointer(Builder *builder) {
    Access access;
    if (!pick_or_build_access(builder, true, &access))
        return false;
    Id untyped = build_untyped_pointer_type(builder, access.storage);
    return untyped &&
           redirect(
               &access,
               build_operation(builder, grammar_opcode_value("OpUntypedAccessChainKHR"), untyped,
                               WORDS(type_pointee(builder->module, access.type), access.pointer)));
}

static bool suits_kernels(const ChainLayout *layout) {
    return !layout->stride;
}

static bool add_chain(Builder *builder) {
    ChainFilter filter = builder_is_kernel(builder) ? suits_kernels : NULL;
    Instruction *chain = build_chain(builder, chain_random_opcode(builder->random, filter));
    Id pointee = type_pointee(builder->module, instruction_type(chain));
    if (type_is_plain_data(builder->module, pointee))
        build_aligned_load(builder, instruction_result(chain));
    return chain != NULL;
}

// A struct that points to itself, directly or through an array or a second struct.
static bool add_cyclic_type(Builder *builder) {
    Module *module = builder->module;
    bool is_kernel = builder_is_kernel(builder);
    uint32_t storage =
        is_kernel ? SpvStorageClassCrossWorkgroup : SpvStorageClassPhysicalStorageBuffer;
    if (!build_support(builder, grammar_enumerant(KIND_StorageClass, storage)))
        return false;
    if (!is_kernel)
        instruction_set(module_find(module, SpvOpMemoryModel), 0,
                        SpvAddressingModelPhysicalStorageBuffer64);
    Id link = module_new_id(module);
    build_support_for(builder,
                      build_in_section(builder, SpvOpTypeForwardPointer, WORDS(link, storage)));
    Id node = link;
    for (unsigned level = random_below(builder->random, 3) + 1; level > 0; level--) {
        if (level > 1 && random_one_in(builder->random, 2)) {
            node =
                build_new_global(builder, SpvOpTypeArray, 0, WORDS(node, build_uint(builder, 1)));
            if (!is_kernel)
                build_decoration(builder, node, WORDS(SpvDecorationArrayStride, 64U >> level));
            continue;
        }
        node = build_new_global(builder, SpvOpTypeStruct, 0, WORDS(node));
        if (!is_kernel)
            build_member_decoration(builder, node, 0, WORDS(SpvDecorationOffset, 0));
    }
    build_in_section(builder, SpvOpTypePointer, WORDS(link, storage, node));
    Id address = build_value(builder, build_int_type(builder, 64, false));
    Id head = build_operation(builder, SpvOpConvertUToPtr, link, WORDS(address));
    Instruction *chain = build_chain_from(builder, SpvOpAccessChain, head);
    return chain && build_aligned_load(builder, instruction_result(chain));
}

static const SpirvMutation mutations[] = {
    PRESERVING("pointer-copy", 2, through_copy, "access memory through a copy or an empty chain"),
    PRESERVING("pointer-step", 2, through_pointer_chain, "access memory through OpPtrAccessChain"),
    PRESERVING("pointer-select", 1, through_select, "access memory through a selected pointer"),
    PRESERVING("pointer-phi", 2, through_phi, "access memory through a phi of pointers"),
    PRESERVING("pointer-load", 2, through_memory, "access memory through a loaded pointer"),
    PRESERVING("pointer-cast", 2, through_cast, "access memory through a cast and its reverse"),
    PRESERVING("pointer-untyped", 2, through_untyped_pointer,
               "access memory through an untyped pointer"),
    PRESERVING("pointer-chain", 4, add_chain, "add an access chain of any form, and a load"),
    PRESERVING("type-cycle", 1, add_cyclic_type, "add and follow a struct that points to itself"),
};

const MutationGroup pointer_mutations = MUTATION_GROUP(mutations);
