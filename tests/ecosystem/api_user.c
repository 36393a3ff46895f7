// Checks the promises of spvhound.h, as a program that has only the installed files.
#include <spvhound.h>

#include <assert.h>
#include <string.h>

enum { ROOM = 8192, GUARD = 0xa5 };

// The library has a function of this name too.
int module_parse(void);
int module_parse(void) {
    return 0;
}

int main(void) {
    assert(!spvhound_mutator_create("shaders,nonsense"));
    spvhound_mutator_destroy(NULL);
    SpvhoundMutator *mutator = spvhound_mutator_create("valid, kernels");
    static uint8_t module[ROOM], again[ROOM + 1], donor[ROOM];
    size_t size = 0, donor_size = 0;
    unsigned changes = 0;
    for (unsigned seed = 0; seed < 300; seed++) {
        size_t room = seed % 10 ? ROOM : size;
        memcpy(again, module, size);
        again[room] = GUARD;
        size_t new_size = spvhound_mutate(mutator, module, size, room, donor, donor_size, seed);
        assert(new_size <= room);
        assert(new_size || memcmp(again, module, size) == 0);

        // A mutator with no history makes the same mutant.
        SpvhoundMutator *other = spvhound_mutator_create("kernels valid");
        size_t same_size = spvhound_mutate(other, again, size, room, donor, donor_size, seed);
        spvhound_mutator_destroy(other);
        assert(same_size == new_size && memcmp(again, module, new_size) == 0);
        assert(again[room] == GUARD);

        changes += new_size > 0;
        size = new_size ? new_size : size;
        if (seed % 50 == 49) {
            memcpy(donor, module, donor_size = size);
            size = 0;
        }
    }
    assert(changes > 250);
    spvhound_mutator_destroy(mutator);
    return module_parse();
}
