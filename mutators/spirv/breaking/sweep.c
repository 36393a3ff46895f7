#include "mutators/spirv/breaking/sweep.h"

#include "base/key_map.h"
#include "base/memory.h"
#include "mutators/spirv/breaking/damage.h"

#include <stdlib.h>

typedef struct {
    size_t module;   // index into the sweep's
    size_t position; // of the instruction, from 0
} Site;

struct Sweep {
    KeyMap forms;
    BufferList modules;
    Site *sites;
    size_t site_count, site_capacity;
    size_t next_site, next_damage;
    Module parsed;
};

Sweep *sweep_create(void) {
    return memory_zeroed(1, sizeof(Sweep));
}

void sweep_destroy(Sweep *sweep) {
    key_map_free(&sweep->forms);
    buffer_list_free(&sweep->modules);
    free(sweep->sites);
    module_free(&sweep->parsed);
    free(sweep);
}

// Optional operands have checks of their own, so a few lengths of each form count apart.
static uint64_t key_of(const Instruction *instruction) {
    enum { LENGTH_MAX = 8 };
    bool has_text = opcode_section(instruction->opcode) < SECTION_ANNOTATION;
    uint64_t length = instruction->count < LENGTH_MAX ? instruction->count : LENGTH_MAX;
    return (has_text ? 0 : length << 56) | instruction_form(instruction);
}

void sweep_add(Sweep *sweep, Bytes module) {
    size_t count_before = sweep->site_count;
    Site site = {.module = sweep->modules.count};
    module_parse(&sweep->parsed, module);
    FOR_EACH_INSTRUCTION (instruction, &sweep->parsed) {
        if (!(*key_map_at(&sweep->forms, key_of(instruction)))++)
            ARRAY_PUSH(sweep->sites, sweep->site_count, sweep->site_capacity, site);
        site.position++;
    }
    if (sweep->site_count > count_before)
        buffer_list_add(&sweep->modules, module);
}

static Instruction *load_site(Builder *builder, Site site) {
    module_parse(builder->module, buffer_bytes(&builder->sweep->modules.items[site.module]));
    Instruction *instruction = builder->module->first;
    for (size_t i = 0; i < site.position; i++)
        instruction = instruction->next;
    return instruction;
}

bool sweep_apply(Builder *builder) {
    Sweep *sweep = builder->sweep;
    if (sweep->next_site == sweep->site_count) {
        Instruction *instruction = builder_pick(builder, NULL);
        return instruction &&
               damage_apply(builder, instruction,
                            random_below(builder->random, damage_count(instruction)));
    }
    Instruction *instruction = load_site(builder, sweep->sites[sweep->next_site]);
    size_t damage = sweep->next_damage++;
    if (sweep->next_damage == damage_count(instruction)) {
        sweep->next_site++;
        sweep->next_damage = 0;
    }
    return damage_apply(builder, instruction, damage);
}
