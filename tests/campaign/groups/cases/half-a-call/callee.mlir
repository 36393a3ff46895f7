// spvhound-settings: --convert-scf-to-spirv
func.func private @s6878(memref<8xi1, #spirv.storage_class<StorageBuffer>>, f16)
func.func @floats(%arg0: f16, %arg1: memref<8xi1, #spirv.storage_class<StorageBuffer>>) {
  call @s6878(%arg1, %arg0) : (memref<8xi1, #spirv.storage_class<StorageBuffer>>, f16) -> ()
  return
}
