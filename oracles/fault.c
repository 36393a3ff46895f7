#include "oracles/fault.h"

#include "base/text.h"

const Fault *fault_list_first(const FaultList *list) {
    return list->count ? list->items : NULL;
}

const Fault *fault_list_find(const FaultList *list, const char *id) {
    FOR_EACH_FAULT (fault, list)
        if (text_equal(fault->id, id))
            return fault;
    return NULL;
}
