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
#include <llvm/TargetParser/Host.h>

extern "C" {
#include "harness/targets/llc/shim.h"
#include "harness/targets/shim_parts/llvm_doubts.h"
#include "harness/targets/shim_parts/llvm_gate.h"
}

using namespace llvm;

namespace {

// The backend also changes some of them itself, so each run starts from the defaults.
bool set_global_options(const LlcOptions &options, ToolReply *reply) {
    cl::ResetAllOptionOccurrences();
    // Most errors go to the log, whatever the stream.
    if (cl::ParseCommandLineOptions(options.argument_count, options.arguments, "", &errs()))
        return true;
    tool_conclude(reply, VERDICT_UNSUPPORTED, "llc refuses these options, such as an extension");
    return false;
}

// The backend keeps a module's state in its machine, so each run needs a new one. Null if the
// triple is not SPIR-V's.
std::unique_ptr<TargetMachine> create_machine(StringRef module_triple, const LlcOptions &options) {
    Triple triple(*options.triple         ? Triple::normalize(options.triple)
                  : module_triple.empty() ? sys::getDefaultTargetTriple()
                                          : module_triple.str());
    std::string problem;
    const Target *backend = TargetRegistry::lookupTarget(codegen::getMArch(), triple, problem);
    if (!backend)
        return nullptr;
    TargetOptions target_options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
    target_options.MCOptions.AsmVerbose = true;
    return std::unique_ptr<TargetMachine>(
        backend->createTargetMachine(triple, "", "", target_options, std::nullopt, std::nullopt,
                                     static_cast<CodeGenOptLevel>(options.level)));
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

void emit(Module &module, TargetMachine &machine, LlcFileType type, ToolReply *reply) {
    static const CodeGenFileType types[] = {CodeGenFileType::ObjectFile,
                                            CodeGenFileType::AssemblyFile, CodeGenFileType::Null};
    codegen::setFunctionAttributes("", "", module);
    SmallString<0> binary;
    raw_svector_ostream stream(binary);
    RetainingPasses passes;
    // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the pass manager takes it over.
    auto *functions = new MachineModuleInfoWrapperPass(&machine);
    passes.add(new TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
    passes.add(new RuntimeLibraryInfoWrapper(machine.getTargetTriple()));
    if (machine.addPassesToEmitFile(passes, stream, nullptr, types[type],
                                    /*DisableVerify=*/false, functions)) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "this triple has no such output");
        return;
    }
    passes.run(module);
    retain(functions->getMMI());
    // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
    if (type == LLC_OBJECT) // the validator reads nothing else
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

void llc_compile(Bytes input, const LlcOptions *options, ToolReply *reply) {
    if (!set_global_options(*options, reply))
        return;
    LLVMContext context;
    llvm_gate_watch(wrap(&context), reply, true);
    std::unique_ptr<TargetMachine> machine;
    ParserCallbacks callbacks([&](StringRef triple, StringRef) -> std::optional<std::string> {
        if (!(machine = create_machine(triple, *options)))
            return std::nullopt;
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
    if (!machine) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "the triple is not one of SPIR-V");
        return;
    }
    if (*options->triple)
        module->setTargetTriple(Triple(Triple::normalize(options->triple)));
    if (!llvm_gate_admit(wrap(module.get()), reply))
        return;
    llvm_doubts_note(wrap(module.get()), reply);
    emit(*module, *machine, options->file_type, reply);
}
