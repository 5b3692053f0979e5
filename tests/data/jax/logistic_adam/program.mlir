module @jit_logistic_adam attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<8x3x!pphlo.secret<f32>>, %arg1: tensor<8x!pphlo.secret<i32>>, %arg2: tensor<i32>) -> tensor<3x!pphlo.secret<f32>> {
    %0 = pphlo.constant dense<0.899999976> : tensor<3xf32>
    %1 = pphlo.constant dense<-1.250000e-01> : tensor<8xf32>
    %2 = pphlo.constant dense<0x7F800000> : tensor<8xf32>
    %3 = pphlo.constant dense<0.000000e+00> : tensor<8xf32>
    %4 = pphlo.constant dense<1.250000e-01> : tensor<8xf32>
    %5 = pphlo.constant dense<0.899999976> : tensor<f32>
    %6 = pphlo.constant dense<1.000000e+00> : tensor<f32>
    %7 = pphlo.constant dense<9.900000e-01> : tensor<3xf32>
    %8 = pphlo.constant dense<0.00999999977> : tensor<3xf32>
    %9 = pphlo.constant dense<9.900000e-01> : tensor<f32>
    %10 = pphlo.constant dense<9.99999993E-9> : tensor<3xf32>
    %11 = pphlo.constant dense<1> : tensor<i32>
    %12 = pphlo.constant dense<1.000000e-01> : tensor<3xf32>
    %13 = pphlo.constant dense<0.000000e+00> : tensor<3xf32>
    %14 = pphlo.add %arg2, %11 : tensor<i32>
    %15 = pphlo.convert %12 : (tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
    %16 = pphlo.convert %13 : (tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<3xf32>
    %17:4 = pphlo.while(%arg3 = %11, %arg4 = %15, %arg5 = %16, %arg6 = %16) : tensor<i32>, tensor<3x!pphlo.secret<f32>>, tensor<3x!pphlo.secret<f32>>, tensor<3x!pphlo.secret<f32>>
     cond {
      %18 = pphlo.broadcast_as %14, %arg3 : tensor<i32>
      %19 = pphlo.less %arg3, %18 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %18 : tensor<i32>
      pphlo.return %19 : tensor<i1>
    } do {
      %18 = pphlo.broadcast_as %11, %arg3 : tensor<i32>
      %19 = pphlo.add %arg3, %18 : tensor<i32>
      pphlo.free %18 : tensor<i32>
      %20 = pphlo.broadcast_as %0, %arg5 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %21 = pphlo.multiply %arg5, %20 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %20 : tensor<3xf32>
      %22 = pphlo.broadcast_as %1, %arg1 : (tensor<8xf32>, tensor<8x!pphlo.secret<i32>>) -> tensor<8xf32>
      %23 = pphlo.multiply %arg1, %22 : (tensor<8x!pphlo.secret<i32>>, tensor<8xf32>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %22 : tensor<8xf32>
      %24 = pphlo.reshape %23 : (tensor<8x!pphlo.secret<f32>>) -> tensor<1x8x!pphlo.secret<f32>>
      pphlo.free %23 : tensor<8x!pphlo.secret<f32>>
      %25 = pphlo.dot %24, %arg0 : (tensor<1x8x!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>) -> tensor<1x3x!pphlo.secret<f32>>
      pphlo.free %24 : tensor<1x8x!pphlo.secret<f32>>
      %26 = pphlo.reshape %25 : (tensor<1x3x!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %25 : tensor<1x3x!pphlo.secret<f32>>
      %27 = pphlo.reshape %arg4 : (tensor<3x!pphlo.secret<f32>>) -> tensor<3x1x!pphlo.secret<f32>>
      %28 = pphlo.dot %arg0, %27 : (tensor<8x3x!pphlo.secret<f32>>, tensor<3x1x!pphlo.secret<f32>>) -> tensor<8x1x!pphlo.secret<f32>>
      pphlo.free %27 : tensor<3x1x!pphlo.secret<f32>>
      %29 = pphlo.reshape %28 : (tensor<8x1x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %28 : tensor<8x1x!pphlo.secret<f32>>
      %30 = pphlo.broadcast_as %2, %29 : (tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8xf32>
      %31 = pphlo.equal %29, %30 : (tensor<8x!pphlo.secret<f32>>, tensor<8xf32>) -> tensor<8x!pphlo.secret<i1>>
      pphlo.free %30 : tensor<8xf32>
      %32 = pphlo.select %31, %3, %29 : (tensor<8x!pphlo.secret<i1>>, tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %31 : tensor<8x!pphlo.secret<i1>>
      %33 = pphlo.negate %29 : tensor<8x!pphlo.secret<f32>>
      %34 = pphlo.broadcast_as %3, %33 : (tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8xf32>
      %35 = pphlo.add %33, %34 : (tensor<8x!pphlo.secret<f32>>, tensor<8xf32>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %34 : tensor<8xf32>
      pphlo.free %33 : tensor<8x!pphlo.secret<f32>>
      %36 = pphlo.equal %35, %35 : (tensor<8x!pphlo.secret<f32>>, tensor<8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<i1>>
      %37 = pphlo.broadcast_as %3, %29 : (tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8xf32>
      %38 = pphlo.less %37, %29 : (tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<i1>>
      pphlo.free %37 : tensor<8xf32>
      %39 = pphlo.multiply %38, %29 : (tensor<8x!pphlo.secret<i1>>, tensor<8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %38 : tensor<8x!pphlo.secret<i1>>
      %40 = pphlo.abs %35 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %35 : tensor<8x!pphlo.secret<f32>>
      %41 = pphlo.negate %40 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %40 : tensor<8x!pphlo.secret<f32>>
      %42 = pphlo.exponential %41 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %41 : tensor<8x!pphlo.secret<f32>>
      %43 = pphlo.log_plus_one %42 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %42 : tensor<8x!pphlo.secret<f32>>
      %44 = pphlo.add %39, %43 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %43 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %39 : tensor<8x!pphlo.secret<f32>>
      %45 = pphlo.select %36, %44, %29 : (tensor<8x!pphlo.secret<i1>>, tensor<8x!pphlo.secret<f32>>, tensor<8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %29 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %44 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %36 : tensor<8x!pphlo.secret<i1>>
      %46 = pphlo.broadcast_as %2, %45 : (tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8xf32>
      %47 = pphlo.equal %45, %46 : (tensor<8x!pphlo.secret<f32>>, tensor<8xf32>) -> tensor<8x!pphlo.secret<i1>>
      pphlo.free %46 : tensor<8xf32>
      %48 = pphlo.select %47, %3, %45 : (tensor<8x!pphlo.secret<i1>>, tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %45 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %47 : tensor<8x!pphlo.secret<i1>>
      %49 = pphlo.negate %48 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %48 : tensor<8x!pphlo.secret<f32>>
      %50 = pphlo.add %32, %49 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %49 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %32 : tensor<8x!pphlo.secret<f32>>
      %51 = pphlo.exponential %50 : tensor<8x!pphlo.secret<f32>>
      pphlo.free %50 : tensor<8x!pphlo.secret<f32>>
      %52 = pphlo.broadcast_as %4, %51 : (tensor<8xf32>, tensor<8x!pphlo.secret<f32>>) -> tensor<8xf32>
      %53 = pphlo.multiply %51, %52 : (tensor<8x!pphlo.secret<f32>>, tensor<8xf32>) -> tensor<8x!pphlo.secret<f32>>
      pphlo.free %52 : tensor<8xf32>
      pphlo.free %51 : tensor<8x!pphlo.secret<f32>>
      %54 = pphlo.reshape %53 : (tensor<8x!pphlo.secret<f32>>) -> tensor<1x8x!pphlo.secret<f32>>
      pphlo.free %53 : tensor<8x!pphlo.secret<f32>>
      %55 = pphlo.dot %54, %arg0 : (tensor<1x8x!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>) -> tensor<1x3x!pphlo.secret<f32>>
      pphlo.free %54 : tensor<1x8x!pphlo.secret<f32>>
      %56 = pphlo.reshape %55 : (tensor<1x3x!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %55 : tensor<1x3x!pphlo.secret<f32>>
      %57 = pphlo.add %26, %56 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %56 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %26 : tensor<3x!pphlo.secret<f32>>
      %58 = pphlo.broadcast_as %12, %57 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %59 = pphlo.multiply %57, %58 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %58 : tensor<3xf32>
      %60 = pphlo.add %21, %59 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %59 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %21 : tensor<3x!pphlo.secret<f32>>
      %61 = pphlo.broadcast_as %12, %60 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %62 = pphlo.multiply %60, %61 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %61 : tensor<3xf32>
      %63 = pphlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
      %64 = pphlo.broadcast_as %5, %63 : tensor<f32>
      %65 = pphlo.power %64, %63 : tensor<f32>
      pphlo.free %64 : tensor<f32>
      %66 = pphlo.negate %65 : tensor<f32>
      pphlo.free %65 : tensor<f32>
      %67 = pphlo.broadcast_as %6, %66 : tensor<f32>
      %68 = pphlo.add %66, %67 : tensor<f32>
      pphlo.free %67 : tensor<f32>
      pphlo.free %66 : tensor<f32>
      %69 = pphlo.broadcast %68, dims = [] : (tensor<f32>) -> tensor<3xf32>
      pphlo.free %68 : tensor<f32>
      %70 = pphlo.broadcast_as %7, %arg6 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %71 = pphlo.multiply %arg6, %70 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %70 : tensor<3xf32>
      %72 = pphlo.multiply %57, %57 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %57 : tensor<3x!pphlo.secret<f32>>
      %73 = pphlo.broadcast_as %8, %72 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %74 = pphlo.multiply %72, %73 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %73 : tensor<3xf32>
      pphlo.free %72 : tensor<3x!pphlo.secret<f32>>
      %75 = pphlo.add %71, %74 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %74 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %71 : tensor<3x!pphlo.secret<f32>>
      %76 = pphlo.broadcast_as %9, %63 : tensor<f32>
      %77 = pphlo.power %76, %63 : tensor<f32>
      pphlo.free %63 : tensor<f32>
      pphlo.free %76 : tensor<f32>
      %78 = pphlo.negate %77 : tensor<f32>
      pphlo.free %77 : tensor<f32>
      %79 = pphlo.broadcast_as %6, %78 : tensor<f32>
      %80 = pphlo.add %78, %79 : tensor<f32>
      pphlo.free %79 : tensor<f32>
      pphlo.free %78 : tensor<f32>
      %81 = pphlo.broadcast %80, dims = [] : (tensor<f32>) -> tensor<3xf32>
      pphlo.free %80 : tensor<f32>
      %82 = pphlo.divide %75, %81 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %81 : tensor<3xf32>
      %83 = pphlo.sqrt %82 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %82 : tensor<3x!pphlo.secret<f32>>
      %84 = pphlo.broadcast_as %10, %83 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3xf32>
      %85 = pphlo.add %83, %84 : (tensor<3x!pphlo.secret<f32>>, tensor<3xf32>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %84 : tensor<3xf32>
      pphlo.free %83 : tensor<3x!pphlo.secret<f32>>
      %86 = pphlo.multiply %69, %85 : (tensor<3xf32>, tensor<3x!pphlo.secret<f32>>) -> tensor<3x!pphlo.secret<f32>>
      pphlo.free %85 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %69 : tensor<3xf32>
      %87 = pphlo.divide %62, %86 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %86 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %62 : tensor<3x!pphlo.secret<f32>>
      %88 = pphlo.negate %87 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %87 : tensor<3x!pphlo.secret<f32>>
      %89 = pphlo.add %arg4, %88 : tensor<3x!pphlo.secret<f32>>
      pphlo.free %88 : tensor<3x!pphlo.secret<f32>>
      pphlo.return %19, %89, %60, %75 : tensor<i32>, tensor<3x!pphlo.secret<f32>>, tensor<3x!pphlo.secret<f32>>, tensor<3x!pphlo.secret<f32>>
    }
    pphlo.free %16 : tensor<3x!pphlo.secret<f32>>
    pphlo.free %15 : tensor<3x!pphlo.secret<f32>>
    pphlo.free %11 : tensor<i32>
    return %17#1 : tensor<3x!pphlo.secret<f32>>
  }
}
