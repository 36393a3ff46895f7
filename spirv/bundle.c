#include "spirv/bundle.h"

#include "spirv/module.h"

#include <string.h>

enum { WORD = sizeof(uint32_t), HEADER_SIZE = HEADER_WORDS * WORD };

static size_t first_module_size(Bytes bytes) {
    for (size_t at = HEADER_SIZE; at + HEADER_SIZE <= bytes.size;) {
        uint32_t word;
        memcpy(&word, bytes.data + at, WORD);
        if (word == SpvMagicNumber)
            return at;
        if (word >> SpvWordCountShift == 0)
            break;
        at += (size_t)(word >> SpvWordCountShift) * WORD;
    }
    return bytes.size;
}

Bundle bundle_split(Bytes bytes) {
    Bundle bundle = {0};
    for (size_t size;
         bundle.count + 1 < BUNDLE_MAX && (size = first_module_size(bytes)) < bytes.size;) {
        bundle.modules[bundle.count++] = (Bytes){bytes.data, size};
        bytes = (Bytes){bytes.data + size, bytes.size - size};
    }
    bundle.modules[bundle.count++] = bytes;
    return bundle;
}

void bundle_join(const Bundle *bundle, Buffer *output) {
    buffer_assign(output, bundle->modules[0]);
    for (size_t i = 1; i < bundle->count; i++)
        buffer_append(output, bundle->modules[i].data, bundle->modules[i].size);
}

bool bundle_append(Buffer *bytes, Bytes modules) {
    size_t count = bundle_split(buffer_bytes(bytes)).count + bundle_split(modules).count;
    buffer_append(bytes, modules.data, modules.size);
    return bundle_split(buffer_bytes(bytes)).count == count;
}

bool bundle_insert(Bundle *bundle, size_t index, Bytes module) {
    if (bundle->count == BUNDLE_MAX)
        return false;
    memmove(&bundle->modules[index + 1], &bundle->modules[index],
            (bundle->count++ - index) * sizeof module);
    bundle->modules[index] = module;
    return true;
}

void bundle_remove(Bundle *bundle, size_t index) {
    memmove(&bundle->modules[index], &bundle->modules[index + 1],
            (--bundle->count - index) * sizeof(Bytes));
}
