#include "mutators/spirv/parts/branches.h"

bool cursor_can_split(Builder *builder) {
    Instruction *label = enclosing_label(builder->cursor);
    if (!label || label == builder->cursor)
        return false;
    for (Instruction *earlier = builder->cursor->previous; earlier != label;
         earlier = earlier->previous)
        if (earlier->opcode == SpvOpSampledImage)
            builder->cursor = earlier;
    // A loop's header must stay the target of its back edge.
    const Instruction *last = builder->cursor;
    while (last && last->opcode != SpvOpLoopMerge && !opcode_ends_block(last->opcode))
        last = last->next;
    return last && last->opcode != SpvOpLoopMerge;
}

void build_label(Builder *builder, Id label) {
    module_insert(builder->module, builder->cursor,
                  instruction_create(builder->module, SpvOpLabel, WORDS(label)));
}

void build_branch(Builder *builder, Id target) {
    build_code(builder, SpvOpBranch, 0, WORDS(target));
}

Id hand_over_successors(Builder *builder, Id last_part) {
    Id label = instruction_result(enclosing_label(builder->cursor));
    FOR_EACH_INSTRUCTION (phi, builder->module)
        for (size_t index = 3; phi->opcode == SpvOpPhi && index < phi->count; index += 2)
            if (phi->operands[index] == label)
                phi->operands[index] = last_part;
    return label;
}

Id build_diamond(Builder *builder, Id type, Id if_true, Id if_false) {
    Id condition = build_value(builder, build_bool_type(builder));
    Id arm = module_new_id(builder->module);
    Id merge = module_new_id(builder->module);
    Id header = hand_over_successors(builder, merge);
    build_code(builder, SpvOpSelectionMerge, 0, WORDS(merge, SpvSelectionControlMaskNone));
    build_code(builder, SpvOpBranchConditional, 0, WORDS(condition, arm, merge));
    build_label(builder, arm);
    build_branch(builder, merge);
    build_label(builder, merge);
    return build_operation(builder, SpvOpPhi, type, WORDS(if_true, arm, if_false, header));
}
