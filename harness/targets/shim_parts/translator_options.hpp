// Makes a SPIRV::TranslatorOpts from flags, as the main() of llvm-spirv does.
#pragma once

#include <memory>

extern "C" {
#include "harness/targets/shim_parts/translator_shim.h"
}

namespace SPIRV {
class TranslatorOpts;
}

namespace translator {

enum class Direction { TO_SPIRV, TO_LLVM };

// Null, with the run concluded as unsupported, where the stock tool refuses the flags too, or the
// library's layout is unknown.
std::shared_ptr<const SPIRV::TranslatorOpts> make_options(const TranslatorRequest &request,
                                                          Direction direction, ToolReply *reply);

} // namespace translator
