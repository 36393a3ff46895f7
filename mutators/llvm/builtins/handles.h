// Images, samplers, pipes and the other opaque types that builtins take.
#pragma once

#include "mutators/llvm/builtins/words.h"

// NULL if there is none.
const Handle *handle_named(Bytes word);
// A target extension type, or in an older LLVM a pointer to an opaque struct. NULL if it needs the
// former. Appends its Itanium spelling to `mangled`.
LLVMTypeRef handle_type(IrEdit *edit, const Handle *handle, const Binding *binding,
                        Buffer *mangled);
// Whether a kernel may take it from the host.
bool handle_suits_kernel(const Handle *handle);
// Of a coordinate or a gradient; 0 for a scalar.
unsigned image_lanes(ImageKind image, bool of_gradient);
