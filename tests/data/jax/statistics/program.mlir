module @jit_statistics attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<6x3x!pphlo.secret<f32>>) -> (tensor<3x3x!pphlo.secret<f32>>, tensor<3x!pphlo.secret<f32>>, tensor<6x3x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<5.000000e-01> : tensor<1x3xf32>
    %1 = pphlo.constant dense<0x7FC00000> : tensor<6x3xf32>
    %2 = pphlo.constant dense<1.000000e+00> : tensor<3x3xf32>
    %3 = pphlo.constant dense<2.000000e-01> : tensor<3x3xf32>
    %4 = pphlo.constant dense<0.166666672> : tensor<3xf32>
    %5 = pphlo.constant dense<false> : tensor<i1>
    %6 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = pphlo.constant dense<-1.000000e+00> : tensor<3x3xf32>
    %8 = pphlo.convert %6 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %6 : tensor<f32>
    %9 = pphlo.reduce(%arg0 init: %8) applies pphlo.add across dimensions = [0] : (tensor<6x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
    %10 = pphlo.multiply %9, %4 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<3xf32>
    pphlo.free %9 : tensor<3x!pphlo.secret<f32>>
    %11 = pphlo.broadcast %10, dims = [1] : (tensor<3x!pphlo.secret<f32>>) -> tensor<6x3x!pphlo.secret<f32>>
    pphlo.free %10 : tensor<3x!pphlo.secret<f32>>
    %12 = pphlo.negate %11 : tensor<6x3x!pphlo.secret<f32>>
    pphlo.free %11 : tensor<6x3x!pphlo.secret<f32>>
    %13 = pphlo.add %arg0, %12 : tensor<6x3x!pphlo.secret<f32>>
    pphlo.free %12 : tensor<6x3x!pphlo.secret<f32>>
    %14 = pphlo.transpose %13, dims = [1, 0] : (tensor<6x3x!pphlo.secret<f32>>) -> tensor<3x6x!pphlo.secret<f32>>
    %15 = pphlo.dot %14, %13 : (tensor<3x6x!pphlo.secret<f32>>, tensor<6x3x!pphlo.secret<f32>>) -> tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<6x3x!pphlo.secret<f32>>
    pphlo.free %14 : tensor<3x6x!pphlo.secret<f32>>
    %16 = pphlo.multiply %15, %3 : (tensor<3x3x!pphlo.secret<f32>>, tensor<3x3xf32>) -> tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<3x3xf32>
    pphlo.free %15 : tensor<3x3x!pphlo.secret<f32>>
    %17 = pphlo.iota dim = 0 : tensor<3xi32>
    %18 = pphlo.reshape %17 : (tensor<3xi32>) -> tensor<3x1xi32>
    pphlo.free %17 : tensor<3xi32>
    %19 = pphlo.concatenate %18, %18 dim = 1 : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
    pphlo.free %18 : tensor<3x1xi32>
    %20 = pphlo.custom_call @spu.gather(%16, %19) {pphlo.attributes = {collapsed_slice_dims = array<i64>, index_vector_dim = 1 : i64, offset_dims = array<i64: 1, 2>, slice_sizes = array<i64: 1, 1>, start_index_map = array<i64: 0, 1>}} : (tensor<3x3x!pphlo.secret<f32>>, tensor<3x2xi32>) -> tensor<3x1x1x!pphlo.secret<f32>>
    pphlo.free %19 : tensor<3x2xi32>
    %21 = pphlo.sqrt %20 : tensor<3x1x1x!pphlo.secret<f32>>
    pphlo.free %20 : tensor<3x1x1x!pphlo.secret<f32>>
    %22 = pphlo.reshape %21 : (tensor<3x1x1x!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
    pphlo.free %21 : tensor<3x1x1x!pphlo.secret<f32>>
    %23 = pphlo.broadcast %22, dims = [0] : (tensor<3x!pphlo.secret<f32>>) -> tensor<3x3x!pphlo.secret<f32>>
    %24 = pphlo.broadcast %22, dims = [1] : (tensor<3x!pphlo.secret<f32>>) -> tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %22 : tensor<3x!pphlo.secret<f32>>
    %25 = pphlo.multiply %23, %24 : tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %24 : tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %23 : tensor<3x3x!pphlo.secret<f32>>
    %26 = pphlo.divide %16, %25 : tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %25 : tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %16 : tensor<3x3x!pphlo.secret<f32>>
    %27 = pphlo.less %7, %26 : (tensor<3x3xf32>, tensor<3x3x!pphlo.secret<f32>>) -> tensor<3x3x!pphlo.secret<i1>>
    %28 = pphlo.select %27, %26, %7 : (tensor<3x3x!pphlo.secret<i1>>, tensor<3x3x!pphlo.secret<f32>>, tensor<3x3xf32>) -> tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %7 : tensor<3x3xf32>
    pphlo.free %26 : tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %27 : tensor<3x3x!pphlo.secret<i1>>
    %29 = pphlo.less %28, %2 : (tensor<3x3x!pphlo.secret<f32>>, tensor<3x3xf32>) -> tensor<3x3x!pphlo.secret<i1>>
    %30 = pphlo.select %29, %28, %2 : (tensor<3x3x!pphlo.secret<i1>>, tensor<3x3x!pphlo.secret<f32>>, tensor<3x3xf32>) -> tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<3x3xf32>
    pphlo.free %28 : tensor<3x3x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<3x3x!pphlo.secret<i1>>
    %31 = pphlo.equal %arg0, %arg0 : (tensor<6x3x!pphlo.secret<f32>>, tensor<6x3x!pphlo.secret<f32>>) -> tensor<6x3x!pphlo.secret<i1>>
    %32 = pphlo.not %31 : tensor<6x3x!pphlo.secret<i1>>
    pphlo.free %31 : tensor<6x3x!pphlo.secret<i1>>
    %33 = pphlo.convert %5 : (tensor<i1>) -> tensor<!pphlo.secret<i1>>
    pphlo.free %5 : tensor<i1>
    %34 = pphlo.reduce(%32 init: %33) applies pphlo.or across dimensions = [0] : (tensor<6x3x!pphlo.secret<i1>>, tensor<!pphlo.secret<i1>>) -> tensor<3x!pphlo.secret<i1>>
    pphlo.free %33 : tensor<!pphlo.secret<i1>>
    pphlo.free %32 : tensor<6x3x!pphlo.secret<i1>>
    %35 = pphlo.broadcast %34, dims = [1] : (tensor<3x!pphlo.secret<i1>>) -> tensor<6x3x!pphlo.secret<i1>>
    pphlo.free %34 : tensor<3x!pphlo.secret<i1>>
    %36 = pphlo.select %35, %1, %arg0 : (tensor<6x3x!pphlo.secret<i1>>, tensor<6x3xf32>, tensor<6x3x!pphlo.secret<f32>>) -> tensor<6x3x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<6x3xf32>
    pphlo.free %35 : tensor<6x3x!pphlo.secret<i1>>
    %37 = pphlo.transpose %36, dims = [1, 0] : (tensor<6x3x!pphlo.secret<f32>>) -> tensor<3x6x!pphlo.secret<f32>>
    pphlo.free %36 : tensor<6x3x!pphlo.secret<f32>>
    %38 = pphlo.custom_call @mhlo.topk(%37) {mhlo.attributes = {k = 2 : i64, k_hi = 4 : i64, largest = true, value_only = true}} : (tensor<3x6x!pphlo.secret<f32>>) -> tensor<3x4x!pphlo.secret<f32>>
    pphlo.free %37 : tensor<3x6x!pphlo.secret<f32>>
    %39 = pphlo.transpose %38, dims = [1, 0] : (tensor<3x4x!pphlo.secret<f32>>) -> tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %38 : tensor<3x4x!pphlo.secret<f32>>
    %40 = pphlo.slice %39 [2:1:3, 0:1:3] : (tensor<4x3x!pphlo.secret<f32>>) -> tensor<1x3x!pphlo.secret<f32>>
    %41 = pphlo.slice %39 [3:1:4, 0:1:3] : (tensor<4x3x!pphlo.secret<f32>>) -> tensor<1x3x!pphlo.secret<f32>>
    pphlo.free %39 : tensor<4x3x!pphlo.secret<f32>>
    %42 = pphlo.add %41, %40 : tensor<1x3x!pphlo.secret<f32>>
    pphlo.free %40 : tensor<1x3x!pphlo.secret<f32>>
    pphlo.free %41 : tensor<1x3x!pphlo.secret<f32>>
    %43 = pphlo.multiply %42, %0 : (tensor<1x3x!pphlo.secret<f32>>, tensor<1x3xf32>) -> tensor<1x3x!pphlo.secret<f32>>
    pphlo.free %0 : tensor<1x3xf32>
    pphlo.free %42 : tensor<1x3x!pphlo.secret<f32>>
    %44 = pphlo.reshape %43 : (tensor<1x3x!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
    pphlo.free %43 : tensor<1x3x!pphlo.secret<f32>>
    %45 = pphlo.pad %arg0, %8, low = [5, 0], high = [0, 0], interior = [0, 0] : (tensor<6x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<11x3x!pphlo.secret<f32>>
    %46 = "pphlo.reduce_window"(%45, %8) <{window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 6, 1>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<!pphlo.secret<f32>>, %arg2: tensor<!pphlo.secret<f32>>):
      %47 = pphlo.add %arg1, %arg2 : tensor<!pphlo.secret<f32>>
      pphlo.return %47 : tensor<!pphlo.secret<f32>>
    }) : (tensor<11x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<6x3x!pphlo.secret<f32>>
    pphlo.free %8 : tensor<!pphlo.secret<f32>>
    pphlo.free %45 : tensor<11x3x!pphlo.secret<f32>>
    return %30, %44, %46 : tensor<3x3x!pphlo.secret<f32>>, tensor<3x!pphlo.secret<f32>>, tensor<6x3x!pphlo.secret<f32>>
  }
}
