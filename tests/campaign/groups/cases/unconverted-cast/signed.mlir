// spvhound-settings: --convert-index-to-spirv
func.func @integers(%arg0: index) {
  %0 = index.casts %arg0 : index to i4
  return
}
