#include "harness/observe/suppressions.h"

#include "oracles/suppression_switch.h"

const Suppression *suppression_at(size_t index) {
    for (size_t i = 0; i < target_count; i++) {
        const Target *target = target_table[i];
        const Suppression *const *each = target->profile ? target->profile->suppressions : NULL;
        for (; each && *each; each++)
            if (text_equal((*each)->target, target->name) && index-- == 0)
                return *each;
    }
    return NULL;
}

bool suppression_turn_off(const char *name, Error *error) {
    bool is_known = false;
    const Suppression *suppression;
    for (size_t i = 0; (suppression = suppression_at(i)); i++) {
        if (text_equal(name, "all") || text_equal(name, suppression->name)) {
            suppression_set(suppression, false);
            is_known = true;
        }
    }
    return is_known ||
           fail(error, "no suppression is named '%s'; `spvhound targets --suppressions` lists them",
                name);
}
