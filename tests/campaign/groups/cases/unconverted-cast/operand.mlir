// spvhound-settings: --convert-scf-to-spirv
func.func @floats(%arg0: i1) {
  %0 = index.castu %arg0 : i1 to index
  return
}
