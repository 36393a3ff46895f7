// Rules for what becomes metadata in LLVM IR, for the attributes of parameters, and for
// initializers.
#include "mutators/mlir/debug_info.h"
#include "mutators/mlir/llvm_tables.h"

#define FLAG "`true|false`"
#define COUNT "`1|2|8` : i32"
#define NAME "name = \"~s\""
#define PLACE "file = ~{file}, line = 1~z"
#define SIZE "sizeInBits = `8|32|64`"
#define SELF "recId = distinct[3]<>"

const Rule llvm_metadata[] = {
    {"length", "<{len = ~z : i64, isVolatile = " FLAG "}>"},
    {"shape", "{isVolatile = " FLAG ", rows = 2 : i32, columns = 2 : i32}"},
    {"annotated", "(%$P, %$p, %$p, %$w, %$p) : ($P, $p, $p, i32, $p)"},
    {"initializer", "(`1.5|-0.0` : $f) : $f"},
    {"initializer", "(dense<`0.5|[1.0, 2.0]`> : tensor<2x$f>) : !llvm.array<2 x $f>"},
    {"initializer",
     "(dense<`7|[[1, 2], [3, 4]]`> : `tensor<2x2x$u>) : !llvm.array<2 x array<2 x $u>>|"
     "vector<2x2x$u>) : !llvm.array<2 x vector<2x$u>>`"},
    {"initializer", "(dense<3> : `tensor<2x$Nx$u>) : !llvm.array<2 x vector<$Nx$u>>|"
                    "tensor<0x$u>) : !llvm.array<0 x $u>`"},
    {"initializer", "(sparse<[[1]], [5]> : tensor<3x$u>) : !llvm.array<3 x $u>"},
    {"initializer",
     "(dense<(1.0, 2.0)> : tensor<2xcomplex<$f>>) : !llvm.array<2 x struct<($f, $f)>>"},
    {"initializer", "([1 : $u, 2.0 : $f]) : !llvm.struct<($u, $f)>"},
    {"initializer",
     "([[1 : $u], `[2 : $u]|#llvm.zero|#llvm.undef`]) : !llvm.array<2 x struct<($u)>>"},
    {"initializer", "(#llvm.`zero|undef|poison`) : ~e"},
    {"handle", "!llvm.target<\"spirv.`Event\"|Image\", ~f, 1, 0, 0, 0, 0, 0, 0|Pipe\", 1`>"},
    {"handle", "`!llvm.ppc_fp128|!ptr.ptr<#llvm.address_space<~a>>`"},
    {"effect", "`none|read|write|readwrite`"},

    {"parameter", "`llvm.noundef|llvm.inreg|vendor.hint`"},
    {"integer-parameter", "`~{parameter}|llvm.signext|llvm.zeroext|llvm.noundef, llvm.signext`"},
    {"word-parameter", "`~{integer-parameter}|llvm.range = #llvm.constant_range<i32, 0, 7>`"},
    {"pointer-parameter", "~{parameter}"},
    {"pointer-parameter",
     "llvm.`noalias|nonnull|nocapture|nofree|readonly|readnone|writeonly|allocptr`"},
    {"pointer-parameter", "llvm.`byval|byref` = ~e"},
    {"pointer-parameter",
     "llvm.`align|alignstack|dereferenceable|dereferenceable_or_null` = `4|16` : i64"},

    {"layout", "`i~d|si32|f32|f64|f16|bf16` = dense<`[32, 64]|[8, 8]|64`> : vector<2xi64>"},
    {"layout", "!llvm.ptr<~a> = dense<`32|64|[64, 64, 64, 32]`> : vector<4xi64>"},
    {"layout", "\"dlti.endianness\" = \"`little|big`\""},
    {"layout", "\"dlti.`alloca|global|default`_memory_space\" = ~a : ui64"},
    {"layout", "`\"dlti.stack_alignment\" = 128 : i64|\"dlti.mangling_mode\" = \"e\"|"
               "\"dlti.legal_int_widths\" = array<i32: 8, 32>|index = 32 : i64|"
               "\"dlti.function_pointer_alignment\" = "
               "#dlti.function_pointer_alignment<32, function_dependent = true>|"
               "\"dlti.function_pointer_alignment\" = "
               "#dlti.function_pointer_alignment<64, function_dependent = false>`"},

    {"module-flag", "#llvm.mlir.module_flag<`error|warning|override|max|min`, \"~s\", ~z : i32>"},
    {"module-flag", "#llvm.mlir.module_flag<`error|warning`, \"~s\", \"text\">"},
    {"module-flag", "#llvm.mlir.module_flag<append, \"CG Profile\", "
                    "[#llvm.cgprofile_entry<from = @$s, `|to = @$s,` count = ~z>]>"},
    {"module-flag",
     "#llvm.mlir.module_flag<error, \"ProfileSummary\", #llvm.profile_summary<format = "
     "`InstrProf|SampleProfile`, total_count = ~z, max_count = ~z, max_internal_count = ~z, "
     "max_function_count = ~z, num_counts = ~z, num_functions = ~z, "
     "`|is_partial_profile = 1, partial_profile_ratio = 0.5 : f64,` "
     "detailed_summary = <cut_off = 999999, min_count = ~z, num_counts = ~z>>>"},

    {"relaxation", "#llvm.mmra_tag<\"~s\":\"~s\">"},
    {"group", "#llvm.access_group<id = distinct[7]<>>"},
    {"scope", "#llvm.alias_scope<id = `\"~s\"|distinct[5]<>`, domain = <id = "
              "`\"domain\"|distinct[6]<>``|, description = \"~s\"`>`|, description = \"~s\"`>"},
    {"tbaa-tag",
     "#llvm.tbaa_tag<base_type = $t, access_type = $t, offset = 0`|, constant = true`>"},
    {"tbaa-tag", "#llvm.tbaa_tag<base_type = #llvm.tbaa_type_desc<id = \"~s\", members = "
                 "{<$t, 0>, <$t, 4>}>, access_type = $t, offset = `0|4`>"},
    {"tbaa-scalar", "#llvm.tbaa_type_desc<id = \"~s\", members = "
                    "{<`#llvm.tbaa_root<id = \"root\">|#llvm.tbaa_root|~{tbaa-scalar}`, 0>}>"},

    {"loop", "<`~{hint}|~{hint}|~{loop-fact}|~{hint}, ~{loop-fact}`>"},
    {"loop-fact", "`mustProgress|isVectorized|disableNonforced` = " FLAG},
    {"loop-fact", "parallelAccesses = ~{group}"},
    {"loop-fact",
     "startLoc = loc(fused<~{unit}>[~{line}])`|, endLoc = loc(fused<~{unit}>[~{line}])`"},
    {"hint", "vectorize = <`disable|predicateEnable|scalableEnable` = " FLAG "`|, width = 4 : i32`"
             "`||, followupVectorized = ~{loop}|, followupEpilogue = ~{loop}|, ~{followup}`>"},
    {"hint", "unroll = <`disable|runtimeDisable|full` = " FLAG "`|, count = ~z : i32`"
             "`||, followupUnrolled = ~{loop}|, followupRemainder = ~{loop}|, ~{followup}`>"},
    {"hint", "unrollAndJam = <disable = " FLAG "`|, count = ~z : i32``||, followupOuter = ~{loop}|"
             ", followupInner = ~{loop}|, followupRemainderOuter = ~{loop}|"
             ", followupRemainderInner = ~{loop}|, ~{followup}`>"},
    {"hint", "distribute = <disable = " FLAG "`||, followupCoincident = ~{loop}|"
             ", followupSequential = ~{loop}|, followupFallback = ~{loop}|, ~{followup}`>"},
    {"hint", "`interleave|peeled` = <count = " COUNT ">"},
    {"hint", "`licm = <disable|licm = <versioningDisable|unswitch = <partialDisable` = " FLAG ">"},
    {"hint", "pipeline = <disable = " FLAG "`|, initiationinterval = ~z : i32`>"},
    {"followup", "followupAll = ~{loop}"},

    // Debug information. $U is a compile unit.
    {"file", "#llvm.di_file<\"`a.c|b.h`\" in \"`|/src`\">"},
    {"line", "\"`a.c|b.h`\":1~z:~z"},
    {"unit", "#llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_"
             "`C|C_plus_plus_14|OpenCL|Fortran95`, file = ~{file}, `|producer = \"~s\",` "
             "isOptimized = " FLAG ", emissionKind = `Full|Full|LineTablesOnly|None`"
             "`|, nameTableKind = GNU|, splitDebugFilename = \"a.dwo\"`>"},
    {"outer", "`~{file}|~{file}|~{namespace}|~{module}`"},
    {"namespace",
     "#llvm.di_namespace<`|name = \"~s\",` `|scope = ~{outer},` exportSymbols = " FLAG ">"},
    {"module", "#llvm.di_module<" PLACE ", " NAME "`|, configMacros = \"-D\", includePath = \"/\", "
               "apinotes = \"~s\"|, isDecl = true|, scope = ~{file}`>"},
    {"basic", "#llvm.di_basic_type<tag = DW_TAG_base_type, " NAME ", " SIZE
              ", encoding = DW_ATE_`signed|unsigned|float|boolean`>"},
    {"type", "~{basic}"},
    {"type", "~{basic}"},
    {"type", "#llvm.di_derived_type<tag = DW_TAG_`const_type|volatile_type|typedef|reference_type`"
             ", `|name = \"~s\",` baseType = ~{type}>"},
    {"type", "#llvm.di_derived_type<tag = DW_TAG_pointer_type, `|baseType = ~{type},` " SIZE
             "`|, dwarfAddressSpace = ~a`>"},
    {"type", "#llvm.di_composite_type<tag = DW_TAG_`structure|union|class`_type, " NAME ", " PLACE
             ", `|scope = ~{outer},|flags = Public,` " SIZE ", elements = ~{member}>"},
    {"type", "#llvm.di_composite_type<" SELF ", tag = DW_TAG_structure_type, name = \"list\", "
             "elements = #llvm.di_derived_type<tag = DW_TAG_member, name = \"next\", baseType = "
             "#llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = "
             "#llvm.di_composite_type<" SELF ", isRecSelf = true>>>>"},
    {"type", "#llvm.di_composite_type<tag = DW_TAG_array_type, baseType = ~{basic}, "
             "`|dataLocation = ~{address},|rank = ~{address},|allocated = ~{address},|"
             "associated = ~{address},` elements = ~{range}>"},
    {"type", "#llvm.di_string_type<tag = DW_TAG_string_type, " NAME ", `sizeInBits = 32|"
             "stringLength = ~{global}|stringLengthExp = ~{address}|"
             "stringLocationExp = ~{address}`, encoding = DW_ATE_ASCII>"},
    {"member", "#llvm.di_derived_type<tag = DW_TAG_member, " NAME ", baseType = ~{type}, " SIZE
               ", offsetInBits = `0|32``|, alignInBits = 32`>"},
    {"type", "#llvm.di_derived_type<tag = DW_TAG_ptr_to_member_type, baseType = ~{basic}, "
             "extraData = ~{basic}>"},
    {"bound", "`~z : i64|~{address}|~{global}`"},
    {"range", "#llvm.di_subrange<`count|upperBound` = ~{bound}`|, lowerBound = ~{bound}`"
              "`|, stride = ~{bound}`>"},
    {"range", "#llvm.di_generic_subrange<`count|upperBound` = ~{address}, "
              "lowerBound = `~{address}|~{global}`, stride = ~{address}>"},
    {"address", "#llvm.di_expression<[DW_OP_push_object_address`|, DW_OP_plus_uconst(8)`, "
                "DW_OP_deref]>"},
    {"expression", "#llvm.di_expression<[`DW_OP_deref|DW_OP_plus_uconst(~z)|"
                   "DW_OP_constu(~z), DW_OP_stack_value|DW_OP_LLVM_fragment(0, 1)|"
                   "DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value`]>"},
    {"global-fields", NAME ", `|linkageName = \"~s\",` " PLACE ", type = ~{basic}, "
                           "isLocalToUnit = " FLAG ", isDefined = true`|, alignInBits = 64`"},
    {"global", "#llvm.di_global_variable<~{global-fields}>"},
    {"global-scope", "`$U|$U|~{subprogram}|#llvm.di_module<scope = $U, name = \"~s\">|"
                     "#llvm.di_common_block<scope = ~{subprogram}, name = \"~s\", line = ~z>`"},
    {"global-expression", "#llvm.di_global_variable_expression<var = <scope = ~{global-scope}, "
                          "~{global-fields}>, expr = `<>|~{expression}`>"},
    {"signature", "#llvm.di_subroutine_type<`|callingConvention = DW_CC_normal,` "
                  "types = `#llvm.di_null_type|~{type}|~{type}, ~{type}`>"},
    {"subprogram-fields",
     "compileUnit = $U, scope = ~{outer}, " NAME ", `|linkageName = \"~s\",` " PLACE
     ", `|scopeLine = ~z,` subprogramFlags = ~{definition}, type = ~{signature}"},
    {"definition", "Definition"},
    {"definition", "\"Definition|`Optimized|LocalToUnit|Pure|Recursive|MainSubprogram`\""},
    {"subprogram", "#llvm.di_subprogram<id = distinct[1]<>, ~{subprogram-fields}"
                   "`|, annotations = #llvm.di_annotation<name = \"~s\", value = \"~s\">`>"},
    {"subprogram",
     "#llvm.di_subprogram<recId = distinct[2]<>, id = distinct[1]<>, ~{subprogram-fields}, "
     "retainedNodes = #llvm.di_imported_entity<tag = DW_TAG_imported_`module|declaration`, "
     "scope = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>, "
     "entity = `~{module}|~{namespace}|~{global}``|, file = ~{file}, line = ~z|, name = \"~s\"`>>"},
    {"local-scope", OWN_SUBPROGRAM},
    {"local-scope", "#llvm.di_lexical_block<scope = ~{local-scope}, " PLACE ", column = ~z>"},
    {"local-scope",
     "#llvm.di_lexical_block_file<scope = " OWN_SUBPROGRAM ", file = ~{file}, discriminator = ~z>"},
    {"variable", "#llvm.di_local_variable<scope = ~{local-scope}, " NAME ", " PLACE
                 ", `|alignInBits = 32,` type = ~{type}`|, flags = Artificial`>"},
    {"location",
     "`~{line}|\"name\"(~{line})|fused[~{line}, ~{line}]|callsite(~{line} at ~{line})`"},
    {"location", "fused<~{local-scope}>[~{line}]"},
    {"location", "callsite(fused<~{subprogram}>[~{line}] at ~{location})"},
    {0},
};
