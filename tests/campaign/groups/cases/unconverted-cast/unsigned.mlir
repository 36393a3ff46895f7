// spvhound-settings: --convert-index-to-spirv
func.func @indexes(%arg0: index) {
  %0 = index.castu %arg0 : index to i1
  return
}
