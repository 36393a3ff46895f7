// spvhound-settings: --convert-tensor-to-spirv
func.func @s8596() {
  %0 = ub.poison : i64
  %sum, %overflow = arith.addui_extended %0, %0 : i64, i1
  return
}
