// Stands in for the fixture of SPIRV-Tools' validator tests, which no package has. It offers only
// what an exported test uses.
#pragma once

#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

namespace spvtest {

template <typename Parameter> class ValidateBase : public testing::Test {
  protected:
    void CompileSuccessfully(const std::string &text, spv_target_env environment) {
        ASSERT_TRUE(spvtools::SpirvTools(environment).Assemble(text, &module));
    }

    spv_result_t ValidateInstructions(spv_target_env environment) {
        spv_const_binary_t binary{module.data(), module.size()};
        return spvValidateWithOptions(spvtools::Context(environment).CContext(), options, &binary,
                                      &diagnostic_);
    }

    spv_validator_options getValidatorOptions() {
        return options;
    }

    spv_diagnostic diagnostic_ = nullptr;

  private:
    std::vector<uint32_t> module;
    spvtools::ValidatorOptions options;
};

} // namespace spvtest
