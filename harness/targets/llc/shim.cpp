// The steps of llc. The C API cannot take them: it parses before it knows the data layout, and
// leaves out the library information and the verifier passes.
#include <deque>
#include <llvm-c/Target.h>
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

extern "C" {
#include "harness/targets/llc/shim.h"
#include "harness/targets/shim_parts/llvm_doubts.h"
#include "harness/targets/shim_parts/llvm_gate.h"
}

using namespace llvm;

namespace {

void allow_extensions(bool all) {
    cl::Option *option = cl::getRegisteredOptions().lookup("spirv-ext");
    option->reset();
    if (all)
        option->addOccurrence(0, "spirv-ext", "all");
}

// The backend keeps a module's state in its machine, so each run needs a new one.
std::unique_ptr<TargetMachine> create_machine(const Triple &triple, unsigned level) {
    std::string problem;
    const Target *backend = TargetRegistry::lookupTarget(triple, problem);
    if (!backend)
        return nullptr;
    TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
    return std::unique_ptr<TargetMachine>(backend->createTargetMachine(
        triple, "", "", options, std::nullopt, std::nullopt, static_cast<CodeGenOptLevel>(level)));
}

// The backend has a static table of block ids, keyed by the address of a machine function, and
// never clears it. So that one process can take many modules, no machine function is ever freed.
struct RetainingPasses : legacy::PassManager {
    void add(Pass *pass) override {
        if (pass->getPassName() == "Free MachineFunction")
            delete pass;
        else
            legacy::PassManager::add(pass);
    }
};

void retain(MachineModuleInfo &functions) {
    static auto *retained = new std::deque<MachineModuleInfo>;
    retained->emplace_back(std::move(functions));
}

void emit(Module &module, TargetMachine &machine, ToolReply *reply) {
    codegen::setFunctionAttributes("", "", module);
    SmallString<0> binary;
    raw_svector_ostream stream(binary);
    RetainingPasses passes;
    // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the pass manager takes it over.
    auto *functions = new MachineModuleInfoWrapperPass(&machine);
    passes.add(new TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
    passes.add(new RuntimeLibraryInfoWrapper(machine.getTargetTriple()));
    if (machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::ObjectFile,
                                    /*DisableVerify=*/false, functions)) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "this triple has no binary output");
        return;
    }
    passes.run(module);
    retain(functions->getMMI());
    // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
    tool_output(reply, binary.data(), binary.size());
}

} // namespace

void llc_start() {
    static codegen::RegisterCodeGenFlags flags;
    LLVMInitializeSPIRVTargetInfo();
    LLVMInitializeSPIRVTarget();
    LLVMInitializeSPIRVTargetMC();
    LLVMInitializeSPIRVAsmPrinter();
    PassRegistry &registry = *PassRegistry::getPassRegistry();
    initializeCore(registry);
    initializeCodeGen(registry);
    initializeScalarOpts(registry);
    initializeTransformUtils(registry);
}

void llc_run(Bytes input, const LlcOptions *options, ToolReply *reply) {
    LLVMContext context;
    llvm_gate_watch(wrap(&context), reply, true);
    allow_extensions(options->all_extensions);
    Triple triple(Triple::normalize(options->triple));
    std::unique_ptr<TargetMachine> machine = create_machine(triple, options->level);
    if (!machine) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "the backend does not know this triple");
        return;
    }

    ParserCallbacks callbacks([&](StringRef, StringRef) -> std::optional<std::string> {
        return machine->createDataLayout().getStringRepresentation();
    });
    SMDiagnostic problem;
    StringRef text(reinterpret_cast<const char *>(input.data), input.size);
    std::unique_ptr<Module> module =
        parseIR(MemoryBufferRef(text, "input"), problem, context, callbacks);
    if (!module) {
        std::string message;
        raw_string_ostream stream(message);
        problem.print(nullptr, stream, /*ShowColors=*/false);
        llvm_gate_refuse(reply, message.c_str());
        return;
    }
    module->setTargetTriple(triple);
    if (!llvm_gate_admit(wrap(module.get()), reply))
        return;
    llvm_doubts_note(wrap(module.get()), reply);
    emit(*module, *machine, reply);
}
