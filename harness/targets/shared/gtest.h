// The parts of a test for SPIRV-Tools' suite. Such a test is a whole file for gtest, whose case can
// also be pasted into an existing one.
#pragma once

#include "harness/export/test_style.h"

typedef struct {
    const char *folder;  // of the suite, in which the file belongs
    const char *header;  // beside gtest's and libspirv.hpp; optional
    const char *suite;   // the first argument of TEST
    const char *fixture; // the type that `suite` stands for; NULL for none
} GtestStyle;

void gtest_begin(const TestCase *test, const GtestStyle *style, Buffer *out);
void gtest_end(const TestCase *test, Buffer *out);

// The constant for a name of --target-env; "" is the stock tools' default.
Path gtest_environment(const char *name);
// The constant under which the assembler gives a module this one's version.
Path gtest_environment_of(Bytes module);
// Declares a std::string that holds exactly these bytes.
void gtest_string(const char *name, Bytes contents, Buffer *out);
// The same for assembly, which starts on a line of its own.
void gtest_assembly(const char *name, const Buffer *assembly, Buffer *out);
// Declares a std::vector<uint32_t> that holds one module of the input.
void gtest_module(const TestCase *test, size_t index, const char *name, Buffer *out);
// Declares `tools`, a SpirvTools for the environment, and `print`, a consumer of messages.
void gtest_tools(const char *environment, Buffer *out);
// Calls the setter of each of the validator's flags on the expression `options`.
void gtest_validator_options(const char *options, const char *flags, Buffer *out);

// A call that gives true for success. It must succeed on valid input, and else only return.
// Returns whether it must succeed.
bool gtest_call(const TestCase *test, const char *call, Buffer *out);
// Checks the module in the vector `output`, after gtest_tools().
bool gtest_check_output(TestCase *test, Buffer *out, Error *error);
