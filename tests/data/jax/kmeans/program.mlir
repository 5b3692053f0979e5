module @jit_kmeans attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<12x2x!pphlo.secret<f32>>, %arg1: tensor<3x2x!pphlo.secret<f32>>) -> (tensor<3x2x!pphlo.secret<f32>>, tensor<12x!pphlo.secret<i32>>) {
    %0 = pphlo.constant dense<1> : tensor<i32>
    %1 = pphlo.constant dense<1.000000e+00> : tensor<3xf32>
    %2 = pphlo.constant dense<3> : tensor<i32>
    %3 = pphlo.constant dense<0x7F800000> : tensor<f32>
    %4 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = pphlo.constant dense<0> : tensor<i32>
    %6:2 = pphlo.while(%arg2 = %5, %arg3 = %arg1) : tensor<i32>, tensor<3x2x!pphlo.secret<f32>>
     cond {
      %20 = pphlo.broadcast_as %2, %arg2 : tensor<i32>
      %21 = pphlo.less %arg2, %20 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %20 : tensor<i32>
      pphlo.return %21 : tensor<i1>
    } do {
      %20 = pphlo.broadcast_as %0, %arg2 : tensor<i32>
      %21 = pphlo.add %arg2, %20 : tensor<i32>
      pphlo.free %20 : tensor<i32>
      %22 = pphlo.broadcast %arg0, dims = [0, 2] : (tensor<12x2x!pphlo.secret<f32>>) -> tensor<12x3x2x!pphlo.secret<f32>>
      %23 = pphlo.broadcast %arg3, dims = [1, 2] : (tensor<3x2x!pphlo.secret<f32>>) -> tensor<12x3x2x!pphlo.secret<f32>>
      %24 = pphlo.negate %23 : tensor<12x3x2x!pphlo.secret<f32>>
      pphlo.free %23 : tensor<12x3x2x!pphlo.secret<f32>>
      %25 = pphlo.add %22, %24 : tensor<12x3x2x!pphlo.secret<f32>>
      pphlo.free %24 : tensor<12x3x2x!pphlo.secret<f32>>
      pphlo.free %22 : tensor<12x3x2x!pphlo.secret<f32>>
      %26 = pphlo.multiply %25, %25 : tensor<12x3x2x!pphlo.secret<f32>>
      pphlo.free %25 : tensor<12x3x2x!pphlo.secret<f32>>
      %27 = pphlo.convert %4 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
      %28 = pphlo.reduce(%26 init: %27) applies pphlo.add across dimensions = [2] : (tensor<12x3x2x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<12x3x!pphlo.secret<f32>>
      pphlo.free %26 : tensor<12x3x2x!pphlo.secret<f32>>
      %29 = pphlo.iota dim = 0 : tensor<3xi32>
      %30 = pphlo.broadcast %29, dims = [1] : (tensor<3xi32>) -> tensor<12x3xi32>
      pphlo.free %29 : tensor<3xi32>
      %31 = pphlo.convert %30 : (tensor<12x3xi32>) -> tensor<12x3x!pphlo.secret<i32>>
      %32 = pphlo.convert %3 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
      %33 = pphlo.convert %5 : (tensor<i32>) -> tensor<!pphlo.secret<i32>>
      %34:2 = pphlo.reduce(%28 init: %32), (%31 init: %33) across dimensions = [1] : (tensor<12x3x!pphlo.secret<f32>>, tensor<12x3x!pphlo.secret<i32>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>) -> (tensor<12x!pphlo.secret<f32>>, tensor<12x!pphlo.secret<i32>>)
       reducer(%arg4: tensor<!pphlo.secret<f32>>, %arg6: tensor<!pphlo.secret<f32>>) (%arg5: tensor<!pphlo.secret<i32>>, %arg7: tensor<!pphlo.secret<i32>>)  {
        %46 = pphlo.less %arg4, %arg6 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
        %47 = pphlo.equal %arg4, %arg4 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
        %48 = pphlo.not %47 : tensor<!pphlo.secret<i1>>
        pphlo.free %47 : tensor<!pphlo.secret<i1>>
        %49 = pphlo.or %46, %48 : tensor<!pphlo.secret<i1>>
        pphlo.free %48 : tensor<!pphlo.secret<i1>>
        pphlo.free %46 : tensor<!pphlo.secret<i1>>
        %50 = pphlo.select %49, %arg4, %arg6 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
        %51 = pphlo.equal %arg4, %arg6 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
        %52 = pphlo.less %arg5, %arg7 : (tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i1>>
        %53 = pphlo.and %51, %52 : tensor<!pphlo.secret<i1>>
        pphlo.free %52 : tensor<!pphlo.secret<i1>>
        pphlo.free %51 : tensor<!pphlo.secret<i1>>
        %54 = pphlo.or %49, %53 : tensor<!pphlo.secret<i1>>
        pphlo.free %53 : tensor<!pphlo.secret<i1>>
        pphlo.free %49 : tensor<!pphlo.secret<i1>>
        %55 = pphlo.select %54, %arg5, %arg7 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
        pphlo.free %54 : tensor<!pphlo.secret<i1>>
        pphlo.return %50, %55 : tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>
      }
      pphlo.free %33 : tensor<!pphlo.secret<i32>>
      pphlo.free %32 : tensor<!pphlo.secret<f32>>
      pphlo.free %31 : tensor<12x3x!pphlo.secret<i32>>
      pphlo.free %28 : tensor<12x3x!pphlo.secret<f32>>
      %35 = pphlo.broadcast %34#1, dims = [0] : (tensor<12x!pphlo.secret<i32>>) -> tensor<12x3x!pphlo.secret<i32>>
      pphlo.free %34#1 : tensor<12x!pphlo.secret<i32>>
      %36 = pphlo.equal %35, %30 : (tensor<12x3x!pphlo.secret<i32>>, tensor<12x3xi32>) -> tensor<12x3x!pphlo.secret<i1>>
      pphlo.free %30 : tensor<12x3xi32>
      pphlo.free %35 : tensor<12x3x!pphlo.secret<i32>>
      %37 = pphlo.convert %36 : (tensor<12x3x!pphlo.secret<i1>>) -> tensor<12x3x!pphlo.secret<f32>>
      %38 = pphlo.transpose %36, dims = [1, 0] {result_layout = dense<[0, 1]> : tensor<2xindex>, xla_shape = "f32[3,12]{0,1}"} : (tensor<12x3x!pphlo.secret<i1>>) -> tensor<3x12x!pphlo.secret<i1>>
      pphlo.free %36 : tensor<12x3x!pphlo.secret<i1>>
      %39 = pphlo.dot %38, %arg0 : (tensor<3x12x!pphlo.secret<i1>>, tensor<12x2x!pphlo.secret<f32>>) -> tensor<3x2x!pphlo.secret<f32>>
      pphlo.free %38 : tensor<3x12x!pphlo.secret<i1>>
      %40 = pphlo.reduce(%37 init: %27) applies pphlo.add across dimensions = [0] : (tensor<12x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %27 : tensor<!pphlo.secret<f32>>
      pphlo.free %37 : tensor<12x3x!pphlo.secret<f32>>
      %41 = pphlo.broadcast_as %1, %40 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %42 = pphlo.less %41, %40 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<i1>>
      pphlo.free %41 : tensor<3xf32>
      %43 = pphlo.select %42, %40, %1 : (tensor<3x!pphlo.secret<i1>>, tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %40 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %42 : tensor<3x!pphlo.secret<i1>>
      %44 = pphlo.broadcast %43, dims = [0] : (tensor<3x!pphlo.secret<f32>>) -> tensor<3x2x!pphlo.secret<f32>>
      pphlo.free %43 : tensor<3x!pphlo.secret<f32>>
      %45 = pphlo.divide %39, %44 : tensor<3x2x!pphlo.secret<f32>>
      pphlo.free %44 : tensor<3x2x!pphlo.secret<f32>>
      pphlo.free %39 : tensor<3x2x!pphlo.secret<f32>>
      pphlo.return %21, %45 : tensor<i32>, tensor<3x2x!pphlo.secret<f32>>
    }
    %7 = pphlo.broadcast %arg0, dims = [0, 2] : (tensor<12x2x!pphlo.secret<f32>>) -> tensor<12x3x2x!pphlo.secret<f32>>
    %8 = pphlo.broadcast %6#1, dims = [1, 2] : (tensor<3x2x!pphlo.secret<f32>>) -> tensor<12x3x2x!pphlo.secret<f32>>
    %9 = pphlo.negate %8 : tensor<12x3x2x!pphlo.secret<f32>>
    pphlo.free %8 : tensor<12x3x2x!pphlo.secret<f32>>
    %10 = pphlo.add %7, %9 : tensor<12x3x2x!pphlo.secret<f32>>
    pphlo.free %9 : tensor<12x3x2x!pphlo.secret<f32>>
    pphlo.free %7 : tensor<12x3x2x!pphlo.secret<f32>>
    %11 = pphlo.multiply %10, %10 : tensor<12x3x2x!pphlo.secret<f32>>
    pphlo.free %10 : tensor<12x3x2x!pphlo.secret<f32>>
    %12 = pphlo.convert %4 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %4 : tensor<f32>
    %13 = pphlo.reduce(%11 init: %12) applies pphlo.add across dimensions = [2] : (tensor<12x3x2x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<12x3x!pphlo.secret<f32>>
    pphlo.free %12 : tensor<!pphlo.secret<f32>>
    pphlo.free %11 : tensor<12x3x2x!pphlo.secret<f32>>
    %14 = pphlo.iota dim = 0 : tensor<3xi32>
    %15 = pphlo.broadcast %14, dims = [1] : (tensor<3xi32>) -> tensor<12x3xi32>
    pphlo.free %14 : tensor<3xi32>
    %16 = pphlo.convert %15 : (tensor<12x3xi32>) -> tensor<12x3x!pphlo.secret<i32>>
    pphlo.free %15 : tensor<12x3xi32>
    %17 = pphlo.convert %3 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %3 : tensor<f32>
    %18 = pphlo.convert %5 : (tensor<i32>) -> tensor<!pphlo.secret<i32>>
    pphlo.free %5 : tensor<i32>
    %19:2 = pphlo.reduce(%13 init: %17), (%16 init: %18) across dimensions = [1] : (tensor<12x3x!pphlo.secret<f32>>, tensor<12x3x!pphlo.secret<i32>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>) -> (tensor<12x!pphlo.secret<f32>>, tensor<12x!pphlo.secret<i32>>)
     reducer(%arg2: tensor<!pphlo.secret<f32>>, %arg4: tensor<!pphlo.secret<f32>>) (%arg3: tensor<!pphlo.secret<i32>>, %arg5: tensor<!pphlo.secret<i32>>)  {
      %20 = pphlo.less %arg2, %arg4 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
      %21 = pphlo.equal %arg2, %arg2 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
      %22 = pphlo.not %21 : tensor<!pphlo.secret<i1>>
      pphlo.free %21 : tensor<!pphlo.secret<i1>>
      %23 = pphlo.or %20, %22 : tensor<!pphlo.secret<i1>>
      pphlo.free %22 : tensor<!pphlo.secret<i1>>
      pphlo.free %20 : tensor<!pphlo.secret<i1>>
      %24 = pphlo.select %23, %arg2, %arg4 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
      %25 = pphlo.equal %arg2, %arg4 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
      %26 = pphlo.less %arg3, %arg5 : (tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i1>>
      %27 = pphlo.and %25, %26 : tensor<!pphlo.secret<i1>>
      pphlo.free %26 : tensor<!pphlo.secret<i1>>
      pphlo.free %25 : tensor<!pphlo.secret<i1>>
      %28 = pphlo.or %23, %27 : tensor<!pphlo.secret<i1>>
      pphlo.free %27 : tensor<!pphlo.secret<i1>>
      pphlo.free %23 : tensor<!pphlo.secret<i1>>
      %29 = pphlo.select %28, %arg3, %arg5 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %28 : tensor<!pphlo.secret<i1>>
      pphlo.return %24, %29 : tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>
    }
    pphlo.free %18 : tensor<!pphlo.secret<i32>>
    pphlo.free %17 : tensor<!pphlo.secret<f32>>
    pphlo.free %16 : tensor<12x3x!pphlo.secret<i32>>
    pphlo.free %13 : tensor<12x3x!pphlo.secret<f32>>
    return %6#1, %19#1 : tensor<3x2x!pphlo.secret<f32>>, tensor<12x!pphlo.secret<i32>>
  }
}
