// spvhound-settings: --convert-math-to-spirv
func.func @lanes() {
  %c-1 = arith.constant -1 : index
  %0 = ub.poison : i64
  %cst = arith.constant dense<5> : vector<16xi64>
  %1 = vector.insert %0, %cst [%c-1] : i64 into vector<16xi64>
  return
}
