#include "mutators/spirv/reduction/renumbering.h"

#include "base/memory.h"
#include "spirv/operands.h"

#include <stdlib.h>

static int compare_values(const void *left, const void *right) {
    Id a = **(Id *const *)left, b = **(Id *const *)right;
    return (a > b) - (a < b);
}

// How operands are read depends on what the old ids stand for, so all are found before any changes.
void renumber_ids(Buffer *binary, IdOrder order) {
    Module module = {0};
    module_parse(&module, buffer_bytes(binary));
    Id **mentions = ARENA_ARRAY(&module.arena, Id *, binary->size / sizeof(Id) + 1);
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, &module)
        FOR_EACH_OPERAND (operand, &module, instruction)
            if (operand_is_id(&operand) && instruction->operands[operand.index])
                mentions[count++] = &instruction->operands[operand.index];
    if (order == IDS_BY_VALUE)
        qsort(mentions, count, sizeof *mentions, compare_values);
    IdMap numbers = module_id_map(&module);
    module.bound = 1;
    for (size_t i = 0; i < count; i++) {
        Id old = *mentions[i];
        const Id *number = id_map_get(&numbers, old);
        *mentions[i] = number ? *number : module.bound++;
        id_map_put(&numbers, old, mentions[i]);
    }
    module_write(&module, binary);
    module_free(&module);
}
