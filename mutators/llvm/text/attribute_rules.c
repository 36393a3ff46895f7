// The attributes that have arguments or are strings, and the flags of instructions.
#include "mutators/llvm/text/rules.h"

// clang-format off
const Rule attribute_rules[] = {
    {"of_function", "$effects|$effects|noinline optnone|"
                    "\"$(no-trapping-math|unsafe-fp-math|no-nans-fp-math|"
                    "uniform-work-group-size)\"="
                    "\"$boolean\"|\"denormal-fp-math\"=\"$(ieee|preserve-sign),ieee\"|"
                    "$(nofree|nosync|mustprogress|speculatable|noduplicate|minsize)"},
    {"effects", "$recent(memory($(none|read|write|argmem: readwrite|argmem: read))|"
                "$(readnone|readonly|writeonly|argmemonly))"},
    {"of_function", "\"enable-maximal-reconvergence\"=\"true\""},
    {"of_call", "$effects|$(nounwind|convergent|noinline|alwaysinline|nobuiltin|noreturn)|"
                "\"fpbuiltin-max-error\"=\"2.5\""},

    // Intel's vector compute.
    {"of_kernel", "\"VCFunction\" $some( \"VCSLMSize\"=\"$power\"| $float_control| \"VCFCEntry\"|"
                  " \"VCNamedBarrierCount\"=\"$count\")|\"sycl-module-id\"=\"a.cpp\""},
    {"of_helper", "\"VCFunction\" $some( \"VCStackCall\"| \"VCSIMTCall\"=\"$power\"| "
                  "$float_control|"
                  " \"VCCallable\")|\"referenced-indirectly\"|\"VCFunction\"|\"$word()\""},
    // Bit 0 is the operation mode, bits 4 and 5 the rounding, and 6, 7 and 10 keep denormals.
    {"float_control", "\"VCFloatControl\"=\"$(0|1|16|32|48|64|128|1024|1217)\""},

    {"of_pointer", "$(nocapture|nofree|nonnull|noundef|noalias)|align $power|"
                   "dereferenceable$(|_or_null)($power)|$kind"},
    {"of_float", "$recent(nofpclass($(nan|inf|nan inf|zero|sub))|noundef)|$kind"},
    {"of_integer", "noundef|$kind"},
    {"kind", "\"VCArgumentIOKind\"=\"$small\""},

    {"fast_math", " fast|$some( nnan| ninf| nsz| arcp| contract| afn| reassoc)|"
                  "$some( nnan| ninf| nsz| arcp| contract| afn| reassoc)"},
    {0},
};
// clang-format on
