#include <mlir-c/Dialect/DLTI.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Target/LLVMIR/Dialect/All.h>
#include <mlir/Target/LLVMIR/Export.h>
#include <mlir/Target/SPIRV/Deserialization.h>
#include <mlir/Target/SPIRV/Serialization.h>

extern "C" {
#include "mutators/mlir/bridge.h"
}

// Every operation class is one pointer. These stand in for classes that are only passed along
// here, and whose headers would triple the time to compile.
class mlir::spirv::ModuleOp : public OpState {
  public:
    ModuleOp(Operation *operation = nullptr) : OpState(operation) {}
};
template <> struct std::default_delete<llvm::Module> {
    void operator()(llvm::Module *) const {} // its context deletes it
};

using namespace mlir;

namespace {

DialectRegistry *create_registry(BridgeDialects dialects) {
    auto *registry = new DialectRegistry;
    if (dialects == BRIDGE_ALL) {
        registerAllDialects(*registry);
        registerAllExtensions(*registry);
        return registry;
    }
    mlirDialectHandleInsertDialect(mlirGetDialectHandle__dlti__(), {registry});
    mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), {registry});
    registerAllToLLVMIRTranslations(*registry);
    return registry;
}

} // namespace

MlirContext bridge_create_context(BridgeDialects dialects) {
    static DialectRegistry *registries[BRIDGE_ALL + 1];
    DialectRegistry *&registry = registries[dialects];
    if (!registry)
        registry = create_registry(dialects);
    return mlirContextCreateWithRegistry({registry}, /*threadingEnabled=*/false);
}

MlirOperation bridge_parse(MlirContext context, Bytes text) {
    ParserConfig config(static_cast<MLIRContext *>(context.ptr), /*verifyAfterParse=*/false);
    // The lexer needs a NUL after the text.
    std::string source(reinterpret_cast<const char *>(text.data), text.size);
    Block block;
    LocationAttr location;
    if (failed(parseSourceString(source, &block, config, "input", &location)))
        return {nullptr};
    if (llvm::hasSingleElement(block) && isa<ModuleOp>(block.front())) {
        Operation *module = &block.front();
        module->remove();
        return {module};
    }
    ModuleOp module = ModuleOp::create(location);
    module.getBody()->getOperations().splice(module.getBody()->end(), block.getOperations());
    return {module.getOperation()};
}

void bridge_replace_attribute(MlirOperation root, MlirAttribute from, MlirAttribute to) {
    AttrTypeReplacer replacer;
    replacer.addReplacement([=](Attribute each) -> std::optional<std::pair<Attribute, WalkResult>> {
        if (each.getAsOpaquePointer() != from.ptr)
            return std::nullopt;
        return {{Attribute::getFromOpaquePointer(to.ptr), WalkResult::skip()}};
    });
    replacer.recursivelyReplaceElementsIn(static_cast<Operation *>(root.ptr), /*replaceAttrs=*/true,
                                          /*replaceLocs=*/true);
}

LLVMModuleRef bridge_translate_to_llvm(MlirOperation module, LLVMContextRef context) {
    auto result = translateModuleToLLVMIR(static_cast<Operation *>(module.ptr),
                                          *reinterpret_cast<llvm::LLVMContext *>(context),
                                          "LLVMDialectModule", /*disableVerification=*/true);
    return reinterpret_cast<LLVMModuleRef>(result.release());
}

MlirOperation bridge_deserialize_spirv(MlirContext context, Bytes binary, bool structurizes) {
    auto *owner = static_cast<MLIRContext *>(context.ptr);
    owner->getOrLoadDialect("spirv");
    ArrayRef<uint32_t> words(reinterpret_cast<const uint32_t *>(binary.data), binary.size / 4);
    return {spirv::deserialize(words, owner, {structurizes}).release().getOperation()};
}

bool bridge_serialize_spirv(MlirOperation spirv_module, Buffer *binary) {
    SmallVector<uint32_t, 0> words;
    if (failed(spirv::serialize(static_cast<Operation *>(spirv_module.ptr), words)))
        return false;
    buffer_append(binary, words.data(), words.size_in_bytes());
    return true;
}
