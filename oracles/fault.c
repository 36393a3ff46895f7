#include "oracles/fault.h"

#include "base/text.h"

bool fault_is(const Fault *fault, const char *kind) {
    return text_equal(fault->kind, kind);
}

void fault_list_add(FaultList *list, const Fault *fault) {
    if (fault_list_find(list, fault->id))
        return;
    size_t place = list->count;
    for (; place > 0 && list->items[place - 1].rank > fault->rank; place--)
        if (place < FAULTS_MAX)
            list->items[place] = list->items[place - 1];
    if (place < FAULTS_MAX)
        list->items[place] = *fault;
    list->count += list->count < FAULTS_MAX;
}

const Fault *fault_list_first(const FaultList *list) {
    return list->count ? list->items : NULL;
}

const Fault *fault_list_find(const FaultList *list, const char *id) {
    FOR_EACH_FAULT (fault, list)
        if (text_equal(fault->id, id))
            return fault;
    return NULL;
}
