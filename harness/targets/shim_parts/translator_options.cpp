#include "harness/targets/shim_parts/translator_options.hpp"

#include "harness/targets/shim_parts/translator_layouts.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <sstream>

namespace llvm {
struct SpecConstInfoTy {
    uint32_t id, size;
    std::string type;
};
bool getSpecConstInfo(std::istream &binary, std::vector<std::pair<uint32_t, uint32_t>> &constants);
bool getSpecConstInfo(std::istream &binary, std::vector<SpecConstInfoTy> &constants);
} // namespace llvm

// TranslatorOpts::validateFnVarOpts
bool has_consistent_variant(const void *options) __asm__(
    "_ZNK5SPIRV14TranslatorOpts17validateFnVarOptsEv");

namespace translator {
namespace {

struct Refusal {
    std::string message;
};

std::vector<std::string> split(const std::string &text, char separator) {
    std::vector<std::string> items;
    std::istringstream stream(text);
    for (std::string item; std::getline(stream, item, separator);)
        items.push_back(item);
    return items;
}

uint32_t number_of(const std::string &text) {
    return static_cast<uint32_t>(std::strtoul(text.c_str(), nullptr, 10));
}

// Their sizes in bytes, by id.
std::map<uint32_t, uint32_t> spec_constants_of(Bytes module) {
    std::istringstream binary(
        std::string(reinterpret_cast<const char *>(module.data), module.size));
    std::vector<std::pair<uint32_t, uint32_t>> pairs;
    std::vector<llvm::SpecConstInfoTy> constants;
    if (!(layout == Layout::RELEASE_14 ? llvm::getSpecConstInfo(binary, pairs)
                                       : llvm::getSpecConstInfo(binary, constants)))
        throw Refusal{"--spec-const: the module cannot be read"};
    for (const llvm::SpecConstInfoTy &constant : constants)
        pairs.emplace_back(constant.id, constant.size);
    return {pairs.begin(), pairs.end()};
}

template <typename Float> uint64_t bits_of(Float value) {
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
}

// Items are ID:TYPE:VALUE.
std::unordered_map<uint32_t, uint64_t> parse_spec_constants(const char *list, Bytes module) {
    std::map<uint32_t, uint32_t> sizes = spec_constants_of(module);
    std::unordered_map<uint32_t, uint64_t> values;
    for (const std::string &item : split(list, ' ')) {
        std::vector<std::string> parts = split(item, ':');
        uint32_t id = number_of(parts[0]), width = number_of(parts[1].substr(1));
        const char *value = parts[2].c_str();
        bool is_integer = parts[1][0] == 'i';
        values[id] = is_integer                 ? std::strtoull(value, nullptr, 10)
                     : std::strstr(value, "0x") ? std::strtoull(value, nullptr, 16)
                     : width == 32              ? bits_of(std::strtof(value, nullptr))
                                                : bits_of(std::strtod(value, nullptr));
        if (!sizes.count(id) ||
            (is_integer && (sizes[id] != (width + 7) / 8 || (width < 64 && values[id] >> width))))
            throw Refusal{"--spec-const: " + item + " suits no constant of the module"};
    }
    return values;
}

// 0 if the library has none of this name.
uint32_t extension_id(const std::string &name) {
    auto found = std::find(extension_names.begin(), extension_names.end(), name);
    return found == extension_names.end() ? 0 : uint32_t(found - extension_names.begin()) + 1;
}

bool set_newer(Options14 &, const TranslatorFlag &) {
    return false;
}

std::array<uint32_t, 10> parse_address_space_map(const char *list) {
    std::array<uint32_t, 10> map;
    std::iota(map.begin(), map.end(), 0);
    for (const std::string &pair : split(list, ','))
        map.at(number_of(pair)) = number_of(split(pair, ':')[1]);
    return map;
}

void append_numbers(const char *list, std::vector<uint32_t> &numbers) {
    for (const std::string &item : split(list, ','))
        numbers.push_back(number_of(item));
}

bool set_newer(Options23 &options, const TranslatorFlag &flag) {
    switch (flag.field) {
    case TRANSLATOR_INSTRUCTION_SET:
        options.instruction_set = flag.number;
        options.fmuladd_as_mad = false;
        break;
    case TRANSLATOR_CODE_SECTION:
        options.code_section = true; // the stock tool ignores "=false"
        break;
    case TRANSLATOR_ADDRESS_SPACE_MAP:
        options.address_space_map = parse_address_space_map(flag.text);
        break;
    case TRANSLATOR_FUNCTION_ADDRESS_SPACE:
        options.function_address_space = flag.number;
        break;
    case TRANSLATOR_AUXILIARY_DATA:
        options.auxiliary_data = flag.number;
        break;
    case TRANSLATOR_BUILTIN_FORMAT:
        options.builtin_format = flag.number;
        break;
    case TRANSLATOR_SPECIALIZE_VARIANTS:
        options.specialize_variants = flag.number;
        break;
    case TRANSLATOR_VARIANT_CATEGORY:
        options.variant_category = flag.number;
        break;
    case TRANSLATOR_VARIANT_FAMILY:
        options.variant_family = flag.number;
        break;
    case TRANSLATOR_VARIANT_ARCHITECTURE:
        options.variant_architecture = flag.number;
        break;
    case TRANSLATOR_VARIANT_TARGET:
        options.variant_target = flag.number;
        break;
    case TRANSLATOR_VARIANT_FEATURES:
        append_numbers(flag.text, options.variant_features);
        break;
    case TRANSLATOR_VARIANT_CAPABILITIES:
        append_numbers(flag.text, options.variant_capabilities);
        break;
    default:
        return false;
    }
    return true;
}

// The options, with what they point to.
template <typename Options> struct Builder {
    Options options;
    std::vector<std::string> prefixes;
    std::vector<PrefixList::Item> prefix_items;

    void set_extensions(const std::string &item) {
        std::string name = item.substr(1);
        uint32_t named = extension_id(name);
        if (!named && name != "all")
            throw Refusal{"this build lacks the extension " + name};
        for (uint32_t id = 1; id <= extension_names.size(); id++)
            if (!named || id == named)
                options.extensions[id] = item[0] == '+';
    }

    void allow_intrinsics(const char *list) {
        for (const std::string &prefix : split(list + std::string(","), ','))
            prefixes.push_back(prefix);
        prefix_items.clear();
        for (const std::string &prefix : prefixes)
            prefix_items.push_back({prefix.data(), prefix.size()});
        PrefixList &allowed = options.unknown_intrinsics;
        allowed.items = prefix_items.data();
        allowed.count = allowed.capacity = static_cast<uint32_t>(prefix_items.size());
        allowed.is_present = true;
    }

    // False if this release has no such field or value.
    bool set(const TranslatorFlag &flag, Bytes input) {
        switch (flag.field) {
        case TRANSLATOR_MAX_VERSION:
            options.max_version = SPIRV_1_0 + flag.number * SPIRV_MINOR_STEP;
            return options.max_version <= Options().max_version;
        case TRANSLATOR_EXTENSIONS:
            for (const std::string &item : split(flag.text, ','))
                set_extensions(item);
            return true;
        case TRANSLATOR_NO_EXTENSIONS:
            return true;
        case TRANSLATOR_MEM2REG:
            options.mem2reg = flag.number;
            return true;
        case TRANSLATOR_ARGUMENT_NAMES:
            options.argument_names = flag.number;
            return true;
        case TRANSLATOR_SPEC_CONSTANTS:
            options.spec_constants = parse_spec_constants(flag.text, input);
            return true;
        case TRANSLATOR_TARGET_ENVIRONMENT:
            options.target_environment = flag.number;
            return true;
        case TRANSLATOR_FP_CONTRACT:
            options.fp_contract = flag.number;
            return true;
        case TRANSLATOR_UNKNOWN_INTRINSICS:
            allow_intrinsics(flag.text);
            return true;
        case TRANSLATOR_EXTRA_EXPRESSIONS:
            options.extra_expressions = flag.number;
            return true;
        case TRANSLATOR_DEBUG_INFO:
            options.debug_info = flag.number;
            return flag.number <= DEBUG_INFO_OPENCL_100 || layout == Layout::RELEASE_23;
        case TRANSLATOR_FMULADD_AS_MAD:
            options.fmuladd_as_mad = flag.number;
            return true;
        case TRANSLATOR_ARGUMENT_TYPE_STRINGS:
            options.argument_type_strings = true; // the stock tool ignores "=false"
            return true;
        default:
            return set_newer(options, flag);
        }
    }
};

size_t count_flags(const TranslatorRequest &request, TranslatorField first, TranslatorField last) {
    return std::count_if(request.flags, request.flags + request.flag_count,
                         [&](auto &flag) { return flag.field >= first && flag.field <= last; });
}

void finish(Options14 &, const TranslatorRequest &, Direction) {}

// What follows from several flags together.
void finish(Options23 &options, const TranslatorRequest &request, Direction direction) {
    size_t sets = count_flags(request, TRANSLATOR_INSTRUCTION_SET, TRANSLATOR_INSTRUCTION_SET);
    if (sets &&
        sets + count_flags(request, TRANSLATOR_FMULADD_AS_MAD, TRANSLATOR_FMULADD_AS_MAD) > 1)
        throw Refusal{"--spirv-ext-inst excludes another of its kind and "
                      "--spirv-replace-fmuladd-with-ocl-mad"};
    if (count_flags(request, TRANSLATOR_SPECIALIZE_VARIANTS, TRANSLATOR_VARIANT_CAPABILITIES) &&
        (direction == Direction::TO_SPIRV || !options.specialize_variants ||
         !has_consistent_variant(&options)))
        throw Refusal{
            "the --fnvar flags need -r and --fnvar-spec-enable, and must suit each other"};
    options.extra_expressions |= options.debug_info == DEBUG_INFO_SHADER_200;
    if (options.auxiliary_data || options.debug_info >= DEBUG_INFO_SHADER_100)
        options.extensions.emplace(extension_id("SPV_KHR_non_semantic_info"), true);
}

template <typename Options>
std::shared_ptr<const SPIRV::TranslatorOpts> build(const TranslatorRequest &request,
                                                   Direction direction) {
    auto builder = std::make_shared<Builder<Options>>();
    if (direction == Direction::TO_LLVM ||
        !count_flags(request, TRANSLATOR_EXTENSIONS, TRANSLATOR_NO_EXTENSIONS))
        builder->set_extensions("+all");
    for (const TranslatorFlag *flag = request.flags; flag < request.flags + request.flag_count;
         flag++)
        if (!builder->set(*flag, request.input))
            throw Refusal{std::string("this build lacks ") + flag->name + (*flag->text ? "=" : "") +
                          flag->text};
    finish(builder->options, request, direction);
    return {builder, reinterpret_cast<const SPIRV::TranslatorOpts *>(&builder->options)};
}

} // namespace

std::shared_ptr<const SPIRV::TranslatorOpts> make_options(const TranslatorRequest &request,
                                                          Direction direction, ToolReply *reply) {
    try {
        if (layout == Layout::UNKNOWN)
            throw Refusal{
                "this build's TranslatorOpts is not that of release 14.0.0, 15.0.0 or 23, "
                "so it runs only without flags"};
        return layout == Layout::RELEASE_14 ? build<Options14>(request, direction)
                                            : build<Options23>(request, direction);
    } catch (const Refusal &refusal) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, refusal.message.c_str());
        return nullptr;
    }
}

} // namespace translator
