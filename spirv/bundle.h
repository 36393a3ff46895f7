// Several modules in one file, one after the other as `cat` would leave them: the linker's input.
#pragma once

#include "base/buffer.h"

enum { BUNDLE_MAX = 16 };

typedef struct {
    Bytes modules[BUNDLE_MAX];
    size_t count; // at least 1
} Bundle;

// A module ends where the magic number stands in place of an instruction. The last one takes all
// the rest, so any bytes split, and join again unchanged.
Bundle bundle_split(Bytes bytes);
// Replaces the content of `output`, into which no module may point.
void bundle_join(const Bundle *bundle, Buffer *output);
// False if the bytes would not split there again: the bundle is full, or a module is broken.
bool bundle_append(Buffer *bytes, Bytes modules);
// Moves the modules from `index` on one place up. False if the bundle is full.
bool bundle_insert(Bundle *bundle, size_t index, Bytes module);
void bundle_remove(Bundle *bundle, size_t index);
