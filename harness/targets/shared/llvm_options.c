#include "harness/targets/shared/llvm_options.h"

#include <string.h>

bool llvm_flag_is_on(const Flag *flag) {
    return flag && (!flag->value || strchr("tT1", flag->value[0]));
}
