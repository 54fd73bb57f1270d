// Conjugate gradients on a five-point stencil.
#id = affine_map<(i, j) -> (i, j)>
!grid = memref<66x66xf32>
memref.global "private" constant @weights : memref<3x3xf32> = dense<[[0.0, -1.0, 0.0], [-1.0, 4.0, -1.0], [0.0, -1.0, 0.0]]>
func.func private @report(i32, f32)
func.func private @dot(%a: !grid, %b: !grid) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c65 = arith.constant 65 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c1 to %c65 step %c1 iter_args(%s = %zero) -> f32 {
    %row = scf.for %j = %c1 to %c65 step %c8 iter_args(%t = %s) -> f32 {
      %x = vector.transfer_read %a[%i, %j], %zero : !grid, vector<8xf32>
      %y = vector.transfer_read %b[%i, %j], %zero : !grid, vector<8xf32>
      %p = arith.mulf %x, %y : vector<8xf32>
      %u = vector.reduction <add>, %p, %t : vector<8xf32> into f32
      scf.yield %u : f32
    }
    scf.yield %row : f32
  }
  return %sum : f32
}
func.func private @apply(%in: !grid, %out: !grid) {
  %zero = arith.constant 0.0 : f32
  %w = memref.get_global @weights : memref<3x3xf32>
  %inner = memref.subview %out[1, 1] [64, 64] [1, 1] : !grid to memref<64x64xf32, strided<[66, 1], offset: 67>>
  linalg.fill ins(%zero : f32) outs(%inner : memref<64x64xf32, strided<[66, 1], offset: 67>>)
  linalg.conv_2d ins(%in, %w : !grid, memref<3x3xf32>) outs(%inner : memref<64x64xf32, strided<[66, 1], offset: 67>>)
  return
}
func.func private @axpby(%alpha: f32, %x: !grid, %beta: f32, %y: !grid) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%x : !grid) outs(%y : !grid) {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.mulf %alpha, %a : f32
    %1 = math.fma %beta, %b, %0 : f32
    linalg.yield %1 : f32
  }
  return
}
func.func @solve(%b: !grid, %x: !grid, %tolerance: f32, %limit: i32) -> i32 {
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i16 = arith.constant 16 : i32
  %one = arith.constant 1.0 : f32
  %r = memref.alloc() : !grid
  %p = memref.alloc() : !grid
  %q = memref.alloc() : !grid
  memref.copy %b, %r : !grid to !grid
  memref.copy %b, %p : !grid to !grid
  %start = call @dot(%r, %r) : (!grid, !grid) -> f32
  %end:2 = scf.while (%k = %i0, %rho = %start) : (i32, f32) -> (i32, f32) {
    %norm = math.sqrt %rho : f32
    %large = arith.cmpf ogt, %norm, %tolerance : f32
    %early = arith.cmpi slt, %k, %limit : i32
    %go = arith.andi %large, %early : i1
    scf.condition(%go) %k, %rho : i32, f32
  } do {
  ^bb0(%k: i32, %rho: f32):
    func.call @apply(%p, %q) : (!grid, !grid) -> ()
    %pq = func.call @dot(%p, %q) : (!grid, !grid) -> f32
    %alpha = arith.divf %rho, %pq : f32
    %minus = arith.negf %alpha : f32
    func.call @axpby(%alpha, %p, %one, %x) : (f32, !grid, f32, !grid) -> ()
    func.call @axpby(%minus, %q, %one, %r) : (f32, !grid, f32, !grid) -> ()
    %next = func.call @dot(%r, %r) : (!grid, !grid) -> f32
    %beta = arith.divf %next, %rho : f32
    func.call @axpby(%one, %r, %beta, %p) : (f32, !grid, f32, !grid) -> ()
    %phase = arith.remui %k, %i16 : i32
    %due = arith.cmpi eq, %phase, %i0 : i32
    scf.if %due {
      func.call @report(%k, %next) : (i32, f32) -> ()
    }
    %k1 = arith.addi %k, %i1 : i32
    scf.yield %k1, %next : i32, f32
  }
  return %end#0 : i32
}
