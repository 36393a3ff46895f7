#include "mutators/llvm/text/pattern.h"

const Rule common_rules[] = {
    {"bit", "0|1"},
    {"small", "0|1|2|3"},
    {"count", "1|2|3|4|8|$(7|16|64|255|$number())"},
    {"power", "1|2|4|8|16|$(32|64|128|4096)"},
    {"boolean", "true|false"},
    {"identifier", "a|b|count|data|item|T|$word()"},

    {"integer", "i32|i32|i64|i8|i16"},
    {"real", "float|float|double|half"},
    {"scalar", "$integer|$real"},
    {"lanes", "2|3|4|$(4|8|16)"},
    {"integers", "$integer|$integer|<$lanes x $integer>"},
    {"reals", "$real|$real|<$lanes x $real>"},
    {"numbers", "$integers|$reals"},
    {"data", "$numbers|$numbers|[$(1|2|5) x $data]|{$list($data)}"},
    {0},
};
