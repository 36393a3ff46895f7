// Debug information, in the shapes that compilers of C, C++ and Fortran give it. $unit is the
// compile unit, and $scope and $location are those of the place where a variable is described.
#include "mutators/llvm/text/rules.h"

// clang-format off
#define PLACE "file: $file, line: $line"
#define NAME "name: \"$identifier\""
#define DERIVED(tag) "!DIDerivedType(tag: DW_TAG_" tag
#define COMPOSITE(tag) "!DICompositeType(tag: DW_TAG_" tag

const Rule debug_rules[] = {
    {"line", "1|2|3|7|$(40|65536|$number())"},
    {"bits", "32|64|8|$(0|1|16|96|128|4294967296)"},
    {"file", "$old(!DIFile|$new_file)|$old(!DIFile|$new_file)|$old(!DIFile|$new_file)|$new_file"},
    {"new_file", "!DIFile(filename: \"$(a.cl|b.h|/lib/c.cpp|d.f90|<stdin>)\", "
                 "directory: \"$(/src||.)\"$(|$checksum)$(|||$recent(, source: \"int a;\"|)))"},
    {"checksum", ", checksumkind: $(CSK_MD5, checksum: \"$hex$hex\"|"
                 "CSK_SHA1, checksum: \"$hex$hex$()01234567\"|"
                 "CSK_SHA256, checksum: \"$hex$hex$hex$hex\")"},
    {"hex", "0123456789abcdef"},

    {"new_unit",
     "$let(made|$node(distinct !DICompileUnit(language: DW_LANG_$language, file: $new_file"
     "$(|, producer: \"$(clang|flang|)\")$(|, isOptimized: true)$(|, flags: \"-g -O2\")"
     "$(|||, splitDebugFilename: \"a.dwo\", dwoId: $count)"
     ", emissionKind: $(FullDebug|FullDebug|FullDebug|LineTablesOnly))))"
     "$global(!llvm.dbg.cu = !{$made})$made"},
    {"language", "OpenCL|C99|C_plus_plus_14|C_plus_plus|Fortran95|"
                 "$(C|C11|Fortran90|Fortran08|Python|Julia|Rust|D|Swift|$recent(C_plus_plus_17|"
                 "C89))|"
                 "$recent($(HLSL|GLSL|SYCL|OpenCL_CPP|CPP_for_OpenCL|Zig)|OpenCL)"},
    {"module_flags", "$global(!llvm.module.flags = !{$node(!{i32 2, !\"Debug Info Version\", i32 "
                     "3})"
                     "$(|, $node(!{i32 7, !\"Dwarf Version\", i32 $(4|5|2)}))})"},

    // Types.
    {"type", "$basic|$old(!DIBasicType|$basic)|$old(DW_TAG_typedef|$basic)|"
             "$old(!DICompositeType|$basic)|$pointer|$qualified|$alias|$array|$vector|$enumeration|"
             "$record|$($record|$fortran_array|$string_type|$member_pointer|$other_type)"},
    {"basic", "$whole|!DIBasicType(name: \"float\", size: $(32|64|16), encoding: DW_ATE_float)|"
              "!DIBasicType(" NAME ", size: $bits, encoding: DW_ATE_$(boolean|signed_char|"
              "unsigned_char|address|complex_float|UTF))"},
    {"whole", "!DIBasicType(name: \"int\", size: 32, encoding: DW_ATE_signed)|"
              "!DIBasicType(name: \"unsigned long\", size: 64, encoding: DW_ATE_unsigned)"},
    {"other_type", "!DIBasicType(tag: DW_TAG_unspecified_type, name: \"decltype(nullptr)\")|"
                   COMPOSITE("$(structure|class|union|enumeration)_type") ", " NAME ", " PLACE
                   ", flags: DIFlagFwdDecl)"},
    {"pointer", DERIVED("pointer_type") ", baseType: $($type|null|$signature), size: 64"
                "$(|, dwarfAddressSpace: $(0|1|2|3|4))$(||, flags: DIFlagArtificial$bar()"
                "DIFlagObjectPointer))|"
                DERIVED("$(reference|rvalue_reference)_type") ", baseType: $type, size: 64)"},
    {"qualified", DERIVED("$(const|volatile|restrict|atomic)_type")
                  ", baseType: $($type|$type|null))"},
    {"alias", DERIVED("typedef") ", " NAME "$(|, scope: $outer), "
              PLACE ", baseType: $($type|$type|null))"},
    {"member_pointer", DERIVED("ptr_to_member_type") ", baseType: $($type|$signature), size: 64, "
                       "extraData: $record)"},
    {"array", COMPOSITE("array_type") ", baseType: $type, size: $bits, "
              "elements: !{$list(!DISubrange(count: $($count|$count|-1|0|$bound_variable)))})"},
    {"vector", COMPOSITE("array_type") ", baseType: $basic, size: 128, flags: DIFlagVector, "
               "elements: !{!DISubrange(count: $lanes)})"},
    {"fortran_array",
     COMPOSITE("array_type") ", baseType: $basic, elements: !{$list($subrange)}"
     "$(|, dataLocation: $dynamic$(|, associated: $dynamic|, allocated: $dynamic)$(||, rank: "
     "$property)))"},
    {"subrange", "!DISubrange($(count: $bound|lowerBound: $bound, upperBound: $bound|"
                 "count: $bound, lowerBound: $bound)$(|, stride: $bound))"},
    {"bound", "$count|$count|$dynamic"},
    {"dynamic", "$property|$bound_variable"},
    {"property", "!DIExpression(DW_OP_push_object_address, $(|DW_OP_plus_uconst, $power, "
                 ")DW_OP_deref)|"
                 "!DIExpression(DW_OP_constu, $count)"},
    {"bound_variable", "$node(distinct !DIGlobalVariable(name: \"bound\", scope: $unit, " PLACE
                       ", type: $whole, isLocal: true, isDefinition: true))"},
    {"string_type", "!DIStringType(name: \"character\"$(, size: $bits|, stringLength: "
                    "$bound_variable|"
                    ", stringLengthExpression: $property)$(|, stringLocationExpression: "
                    "$property))"},
    {"enumeration",
     COMPOSITE("enumeration_type") "$(, " NAME "|)$(|, scope: $outer), "
     PLACE "$(|, baseType: $whole)"
     ", size: 32$(|, flags: DIFlagEnumClass), elements: !{$($list($enumerator)|$enumerator|)})"},
    {"enumerator", "!DIEnumerator(" NAME ", value: $($small|$count|-1|4294967296|"
                   "18446744073709551615, isUnsigned: true))"},
    {"record", "$node($let(owner|$self)distinct " COMPOSITE("$(structure|class|union)_type")
               "$(, " NAME "|)$(|, scope: $outer), " PLACE ", size: $bits"
               "$(|, flags: DIFlagTypePassBy$(Value|Reference)), elements: !{$($list($member)|"
               "$member|)}"
               "$(||, templateParams: $template)$(|, identifier: \"_ZTS1S$owner~\")))"},
    {"member", DERIVED("member") ", " NAME ", scope: $owner, "
               PLACE ", baseType: $type, size: $bits, "
               "offset: $bits$(|, flags: $access))"},
    {"member", DERIVED("member") ", name: \"next\", scope: $owner, " PLACE ", baseType: "
               DERIVED("pointer_type") ", baseType: $owner, size: 64), size: 64)"},
    {"member", DERIVED("member") ", " NAME ", scope: $owner, " PLACE ", baseType: $whole, size: 3, "
               "offset: $small, flags: DIFlagBitField, extraData: i64 0)"},
    {"member", DERIVED("$(member|$recent(variable|member))") ", " NAME ", scope: $owner, " PLACE
               ", baseType: $whole, flags: DIFlagStaticMember$(|, extraData: i32 $count))"},
    {"member", DERIVED("inheritance") ", scope: $owner, baseType: $old(DW_TAG_class_type|"
               "$base_class)"
               ", offset: $bits$(|, flags: $(DIFlagVirtual|$access)), extraData: i32 0)"},
    {"member", "!DISubprogram(" NAME ", linkageName: \"_ZN1S1fEv\", scope: $owner, " PLACE
               ", type: $signature, scopeLine: $line, flags: $access$bar()DIFlag$(Prototyped|"
               "Explicit|"
               "Artificial|LValueReference|RValueReference|StaticMember), spFlags: 0)"},
    {"base_class", COMPOSITE("class_type") ", name: \"Base\", " PLACE ", size: 8, elements: !{})"},
    {"access", "DIFlagPublic|DIFlagPrivate|DIFlagProtected"},
    {"signature", "!DISubroutineType(types: !{$(null|$type)$(|, $list($type))$(||||, null)})|"
                  "!DISubroutineType($(|flags: DIFlagLValueReference, |cc: "
                  "DW_CC_LLVM_SpirFunction, )"
                  "types: !{$(null|)})"},
    {"template", "!{$list($parameter)}"},
    {"parameter", "!DITemplateTypeParameter($(" NAME ", |)type: $($type|null))|"
                  "!DITemplateValueParameter(" NAME ", type: $whole, value: $(i32 $count|i1 true|"
                  "i8* null))|"
                  "!DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, " NAME
                  ", value: !\"vector\")|"
                  "!DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, " NAME
                  ", value: $(!{}|$template))"},

    // Scopes.
    {"outer", "$file|$unit|$namespace|$old(!DINamespace|$namespace)|$fortran_module"},
    {"namespace", "!DINamespace($(" NAME ", |)scope: $(null|$namespace)$(|, exportSymbols: true))"},
    {"fortran_module", "!DIModule(scope: $(null|$unit), " NAME "$(|, configMacros: \"-DA\", "
                       "includePath: "
                       "\"/include\", apinotes: \"a\")$(|, " PLACE ")$(|, isDecl: true))"},
    {"prototype", "!DISubprogram(" NAME ", scope: $file, " PLACE ", type: $signature, "
                  "flags: DIFlagPrototyped, spFlags: $(0|DISPFlagOptimized))"},
    {"subprogram",
     "$node($let(scope|$self)distinct !DISubprogram(" NAME "$(|, linkageName: \"_Z1fv\"), "
     "scope: $($file|$outer|$old(DW_TAG_class_type|$file)), "
     PLACE ", type: $signature, scopeLine: $line"
     "$(|, flags: DIFlag$(Prototyped|Artificial|AllCallsDescribed)), spFlags: DISPFlagDefinition"
     "$(|$some($bar()DISPFlagLocalToUnit|$bar()DISPFlagOptimized|$bar()DISPFlagMainSubprogram))"
     ", unit: $unit$(|||, templateParams: $template)$(|||, declaration: $prototype)"
     "$(|, retainedNodes: !{$list($retained)})$(||||$recent(, targetFuncName: \"g\"|))))"},
    {"retained", "$variable|$variable|!DILabel(scope: $scope, " NAME ", " PLACE ")"},
    {"inner", "$node(distinct !DILexicalBlock(scope: $scope, " PLACE ", column: $small))|"
              "!DILexicalBlockFile(scope: $scope, file: $file, discriminator: $small)|"
              "$let(scope|$inner)$inner"},
    // What follows the line and the column of a location.
    {"within", "scope: $scope|scope: $inner|scope: $inner|"
               "scope: $subprogram, inlinedAt: $node(distinct !DILocation(line: $line, $within))"},

    // Variables.
    {"variable", "!DILocalVariable($(" NAME ", |" NAME ", |)$(||arg: $(1|2|3|4|5|6), )scope: "
                 "$scope, "
                 PLACE ", type: $type$(|||, flags: DIFlagArtificial))"},
    {"expression", "!DIExpression()|!DIExpression($list($operation)$(|, DW_OP_stack_value))|"
                   "!DIExpression($(|$operation, )DW_OP_LLVM_fragment, 0, 4)"},
    {"operation", "DW_OP_deref|DW_OP_plus_uconst, $count|DW_OP_constu, $count, DW_OP_$(plus|minus)|"
                  "DW_OP_constu, $small, DW_OP_swap, DW_OP_xderef|"
                  "DW_OP_$(consts, $count|lit0|dup), DW_OP_$(mul|div|mod|and|or|xor|shl|shr|shra)|"
                  "$(DW_OP_not|DW_OP_deref_size, 4|DW_OP_LLVM_convert, 32, DW_ATE_signed)"},
    {"declare_operands", "$subject\n$variable\n$expression"},
    {"value_operands", "$subject\n$variable\n$expression|$subject\n$variable\n$expression|"
                       "$(i32 $count|i32 undef|float 1.0|i8* null)\n$variable\n$expression|"
                       "!DIArgList($subject, $(i32 $count|$subject))\n$variable\n!DIExpression("
                       "DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)"},

    // The lists of a compile unit, by their fields.
    {"retainedTypes", "$type|$record|$fortran_array|$string_type"},
    {"enums", "$enumeration"},
    {"globals", "$node(!DIGlobalVariableExpression(var: $node(distinct !DIGlobalVariable(" NAME
                "$(|, linkageName: \"_ZL1a\"), scope: $($unit|$outer), " PLACE ", type: $type, "
                "isLocal: $boolean, isDefinition: true$(||$static_member))), "
                "expr: $(!DIExpression()|!DIExpression(DW_OP_constu, $count, "
                "DW_OP_stack_value))))"},
    {"static_member", ", declaration: " DERIVED("member") ", " NAME ", scope: $base_class, " PLACE
                      ", baseType: $whole, flags: DIFlagStaticMember)"},
    {"imports", "!DIImportedEntity(tag: DW_TAG_imported_module, scope: $($unit|$namespace), "
                "entity: $($namespace|$fortran_module), " PLACE ")|"
                "!DIImportedEntity(tag: DW_TAG_imported_declaration$(|, " NAME "), "
                "scope: $($unit|$namespace), entity: $($alias|$record|$prototype|$bound_variable), "
                PLACE ")"},
    {"macros", "!DIMacro(type: DW_MACINFO_define, line: $line, name: \"$(A|B)\"$(|, value: \"1\"))|"
               "!DIMacro(type: DW_MACINFO_undef, line: $line, name: \"$(A|B)\")|"
               "!DIMacroFile(line: $line, file: $file, nodes: !{$list($macros)})"},
    {0},
};
// clang-format on
