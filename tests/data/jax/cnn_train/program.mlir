module @jit_cnn_train attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<8x3x!pphlo.secret<f32>>, %arg1: tensor<3x3x1x2x!pphlo.secret<f32>>, %arg2: tensor<2x4x4x1x!pphlo.secret<f32>>, %arg3: tensor<2x!pphlo.secret<i32>>) -> (tensor<!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>, tensor<3x3x1x2x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<1.000000e-01> : tensor<3x3x1x2xf32>
    %1 = pphlo.constant dense<1.000000e+00> : tensor<2x4x4x2xf32>
    %2 = pphlo.constant dense<1.000000e-01> : tensor<8x3xf32>
    %3 = pphlo.constant dense<-5.000000e-01> : tensor<2x3xf32>
    %4 = pphlo.constant dense<0xFF800000> : tensor<2xf32>
    %5 = pphlo.constant dense<5.000000e-01> : tensor<f32>
    %6 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = pphlo.constant dense<0xFF800000> : tensor<f32>
    %8 = pphlo.broadcast %arg3, dims = [0] : (tensor<2x!pphlo.secret<i32>>) -> tensor<2x3x!pphlo.secret<i32>>
    %9 = pphlo.iota dim = 0 : tensor<3xi32>
    %10 = pphlo.broadcast %9, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    pphlo.free %9 : tensor<3xi32>
    %11 = pphlo.equal %8, %10 : (tensor<2x3x!pphlo.secret<i32>>, tensor<2x3xi32>) -> tensor<2x3x!pphlo.secret<i1>>
    pphlo.free %10 : tensor<2x3xi32>
    pphlo.free %8 : tensor<2x3x!pphlo.secret<i32>>
    %12 = pphlo.convert %6 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %6 : tensor<f32>
    %13 = pphlo.pad %arg2, %12, low = [0, 1, 1, 0], high = [0, 1, 1, 0], interior = [0, 0, 0, 0] : (tensor<2x4x4x1x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x6x6x1x!pphlo.secret<f32>>
    %14 = pphlo.convolution(%13, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1]} : (tensor<2x6x6x1x!pphlo.secret<f32>>, tensor<3x3x1x2x!pphlo.secret<f32>>) -> tensor<2x4x4x2x!pphlo.secret<f32>>
    %15 = pphlo.tanh %14 : tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %14 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %16 = pphlo.convert %7 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %7 : tensor<f32>
    %17:2 = pphlo.argmax %15 {window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (tensor<2x4x4x2x!pphlo.secret<f32>>) -> (tensor<2x2x2x2x!pphlo.secret<f32>>, tensor<2x2x2x2x4x!pphlo.secret<i1>>)
    %18 = pphlo.reshape %17#0 : (tensor<2x2x2x2x!pphlo.secret<f32>>) -> tensor<2x8x!pphlo.secret<f32>>
    pphlo.free %17#0 : tensor<2x2x2x2x!pphlo.secret<f32>>
    %19 = pphlo.dot %18, %arg0 : (tensor<2x8x!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>) -> tensor<2x3x!pphlo.secret<f32>>
    %20 = pphlo.reduce(%19 init: %16) across dimensions = [1] : (tensor<2x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<f32>>
     reducer(%arg4: tensor<!pphlo.secret<f32>>, %arg5: tensor<!pphlo.secret<f32>>)  {
      %64 = pphlo.less %arg5, %arg4 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
      %65 = pphlo.select %64, %arg4, %arg5 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
      pphlo.free %64 : tensor<!pphlo.secret<i1>>
      pphlo.return %65 : tensor<!pphlo.secret<f32>>
    }
    pphlo.free %16 : tensor<!pphlo.secret<f32>>
    %21 = pphlo.less %4, %20 : (tensor<2xf32>, tensor<2x!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<i1>>
    %22 = pphlo.select %21, %20, %4 : (tensor<2x!pphlo.secret<i1>>, tensor<2x!pphlo.secret<f32>>, tensor<2xf32>) -> tensor<2x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<2xf32>
    pphlo.free %20 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %21 : tensor<2x!pphlo.secret<i1>>
    %23 = pphlo.broadcast %22, dims = [0] : (tensor<2x!pphlo.secret<f32>>) -> tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %22 : tensor<2x!pphlo.secret<f32>>
    %24 = pphlo.negate %23 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %23 : tensor<2x3x!pphlo.secret<f32>>
    %25 = pphlo.add %19, %24 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %24 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %19 : tensor<2x3x!pphlo.secret<f32>>
    %26 = pphlo.exponential %25 : tensor<2x3x!pphlo.secret<f32>>
    %27 = pphlo.reduce(%26 init: %12) applies pphlo.add across dimensions = [1] : (tensor<2x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<f32>>
    %28 = pphlo.log %27 : tensor<2x!pphlo.secret<f32>>
    %29 = pphlo.broadcast %28, dims = [0] : (tensor<2x!pphlo.secret<f32>>) -> tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %28 : tensor<2x!pphlo.secret<f32>>
    %30 = pphlo.negate %29 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<2x3x!pphlo.secret<f32>>
    %31 = pphlo.add %25, %30 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %30 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %25 : tensor<2x3x!pphlo.secret<f32>>
    %32 = pphlo.multiply %11, %31 : (tensor<2x3x!pphlo.secret<i1>>, tensor<2x3x!pphlo.secret<f32>>) -> tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %31 : tensor<2x3x!pphlo.secret<f32>>
    %33 = pphlo.reduce(%32 init: %12) applies pphlo.add across dimensions = [0, 1] : (tensor<2x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %32 : tensor<2x3x!pphlo.secret<f32>>
    %34 = pphlo.multiply %33, %5 : (tensor<!pphlo.secret<f32>>, tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %5 : tensor<f32>
    pphlo.free %33 : tensor<!pphlo.secret<f32>>
    %35 = pphlo.negate %34 : tensor<!pphlo.secret<f32>>
    pphlo.free %34 : tensor<!pphlo.secret<f32>>
    %36 = pphlo.multiply %11, %3 : (tensor<2x3x!pphlo.secret<i1>>, tensor<2x3xf32>) -> tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<2x3xf32>
    pphlo.free %11 : tensor<2x3x!pphlo.secret<i1>>
    %37 = pphlo.reduce(%36 init: %12) applies pphlo.add across dimensions = [1] : (tensor<2x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<f32>>
    pphlo.free %12 : tensor<!pphlo.secret<f32>>
    %38 = pphlo.negate %37 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %37 : tensor<2x!pphlo.secret<f32>>
    %39 = pphlo.divide %38, %27 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %27 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %38 : tensor<2x!pphlo.secret<f32>>
    %40 = pphlo.broadcast %39, dims = [0] : (tensor<2x!pphlo.secret<f32>>) -> tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %39 : tensor<2x!pphlo.secret<f32>>
    %41 = pphlo.multiply %40, %26 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %26 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %40 : tensor<2x3x!pphlo.secret<f32>>
    %42 = pphlo.add %36, %41 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %41 : tensor<2x3x!pphlo.secret<f32>>
    pphlo.free %36 : tensor<2x3x!pphlo.secret<f32>>
    %43 = pphlo.transpose %18, dims = [1, 0] : (tensor<2x8x!pphlo.secret<f32>>) -> tensor<8x2x!pphlo.secret<f32>>
    pphlo.free %18 : tensor<2x8x!pphlo.secret<f32>>
    %44 = pphlo.dot %43, %42 : (tensor<8x2x!pphlo.secret<f32>>, tensor<2x3x!pphlo.secret<f32>>) -> tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %43 : tensor<8x2x!pphlo.secret<f32>>
    %45 = pphlo.multiply %44, %2 {result_layout = dense<[0, 1]> : tensor<2xindex>, xla_shape = "f32[8,3]{0,1}"} : (tensor<8x3x!pphlo.secret<f32>>, tensor<8x3xf32>) -> tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<8x3xf32>
    pphlo.free %44 : tensor<8x3x!pphlo.secret<f32>>
    %46 = pphlo.negate %45 : tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %45 : tensor<8x3x!pphlo.secret<f32>>
    %47 = pphlo.add %arg0, %46 : tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %46 : tensor<8x3x!pphlo.secret<f32>>
    %48 = pphlo.transpose %arg0, dims = [1, 0] : (tensor<8x3x!pphlo.secret<f32>>) -> tensor<3x8x!pphlo.secret<f32>>
    %49 = pphlo.dot %42, %48 : (tensor<2x3x!pphlo.secret<f32>>, tensor<3x8x!pphlo.secret<f32>>) -> tensor<2x8x!pphlo.secret<f32>>
    pphlo.free %48 : tensor<3x8x!pphlo.secret<f32>>
    pphlo.free %42 : tensor<2x3x!pphlo.secret<f32>>
    %50 = pphlo.reshape %49 : (tensor<2x8x!pphlo.secret<f32>>) -> tensor<2x2x2x2x!pphlo.secret<f32>>
    pphlo.free %49 : tensor<2x8x!pphlo.secret<f32>>
    %51 = pphlo.maxpool_scatter %17#1, %50 {window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (tensor<2x2x2x2x4x!pphlo.secret<i1>>, tensor<2x2x2x2x!pphlo.secret<f32>>) -> tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %50 : tensor<2x2x2x2x!pphlo.secret<f32>>
    pphlo.free %17#1 : tensor<2x2x2x2x4x!pphlo.secret<i1>>
    %52 = pphlo.negate %15 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %53 = pphlo.add %52, %1 : (tensor<2x4x4x2x!pphlo.secret<f32>>, tensor<2x4x4x2xf32>) -> tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<2x4x4x2xf32>
    pphlo.free %52 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %54 = pphlo.multiply %51, %53 : tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %53 : tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %51 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %55 = pphlo.multiply %54, %15 : tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %15 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %56 = pphlo.add %54, %55 : tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %55 : tensor<2x4x4x2x!pphlo.secret<f32>>
    pphlo.free %54 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %57 = pphlo.transpose %13, dims = [3, 1, 2, 0] : (tensor<2x6x6x1x!pphlo.secret<f32>>) -> tensor<1x6x6x2x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<2x6x6x1x!pphlo.secret<f32>>
    %58 = pphlo.transpose %56, dims = [1, 2, 0, 3] : (tensor<2x4x4x2x!pphlo.secret<f32>>) -> tensor<4x4x2x2x!pphlo.secret<f32>>
    pphlo.free %56 : tensor<2x4x4x2x!pphlo.secret<f32>>
    %59 = pphlo.convolution(%57, %58) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1]} : (tensor<1x6x6x2x!pphlo.secret<f32>>, tensor<4x4x2x2x!pphlo.secret<f32>>) -> tensor<1x3x3x2x!pphlo.secret<f32>>
    pphlo.free %58 : tensor<4x4x2x2x!pphlo.secret<f32>>
    pphlo.free %57 : tensor<1x6x6x2x!pphlo.secret<f32>>
    %60 = pphlo.transpose %59, dims = [1, 2, 0, 3] : (tensor<1x3x3x2x!pphlo.secret<f32>>) -> tensor<3x3x1x2x!pphlo.secret<f32>>
    pphlo.free %59 : tensor<1x3x3x2x!pphlo.secret<f32>>
    %61 = pphlo.multiply %60, %0 : (tensor<3x3x1x2x!pphlo.secret<f32>>, tensor<3x3x1x2xf32>) -> tensor<3x3x1x2x!pphlo.secret<f32>>
    pphlo.free %0 : tensor<3x3x1x2xf32>
    pphlo.free %60 : tensor<3x3x1x2x!pphlo.secret<f32>>
    %62 = pphlo.negate %61 : tensor<3x3x1x2x!pphlo.secret<f32>>
    pphlo.free %61 : tensor<3x3x1x2x!pphlo.secret<f32>>
    %63 = pphlo.add %arg1, %62 : tensor<3x3x1x2x!pphlo.secret<f32>>
    pphlo.free %62 : tensor<3x3x1x2x!pphlo.secret<f32>>
    return %35, %47, %63 : tensor<!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>, tensor<3x3x1x2x!pphlo.secret<f32>>
  }
}
