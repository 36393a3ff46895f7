@g = addrspace(1) global [1 x ptr] [ptr @alias]
@alias = alias [4 x <16 x half>] ([4 x <16 x half>], double), ptr @f
define spir_func [4 x <16 x half>] @f([4 x <16 x half>] %0, double %1) {
  ret [4 x <16 x half>] %0
}
