module @jit_tree_ensemble attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<2x3xi32>, %arg1: tensor<2x3x!pphlo.secret<f32>>, %arg2: tensor<2x4x!pphlo.secret<f32>>, %arg3: tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<f32>> {
    %0 = pphlo.constant dense<0.000000e+00> : tensor<4x1x1xf32>
    %1 = pphlo.constant dense<1> : tensor<i32>
    %2 = pphlo.constant dense<0> : tensor<i32>
    %3 = pphlo.constant dense<4> : tensor<i32>
    %4 = pphlo.constant dense<0> : tensor<4x1x1xi32>
    %5 = pphlo.constant dense<-3> : tensor<2x2xi32>
    %6 = pphlo.constant dense<4> : tensor<2x2xi32>
    %7 = pphlo.constant dense<0> : tensor<2x2xi32>
    %8 = pphlo.constant dense<2> : tensor<2x2xi32>
    %9 = pphlo.constant dense<1> : tensor<2x2xi32>
    %10 = pphlo.constant dense<4> : tensor<2xi32>
    %11 = pphlo.constant dense<0> : tensor<2xi32>
    %12 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = pphlo.constant dense<1.000000e+00> : tensor<2xf32>
    %14 = pphlo.iota dim = 0 : tensor<2xi32>
    %15 = pphlo.broadcast %14, dims = [1] : (tensor<2xi32>) -> tensor<2x2x1xi32>
    %16 = pphlo.transpose %arg3, dims = [1, 0] : (tensor<2x4x!pphlo.secret<f32>>) -> tensor<4x2x!pphlo.secret<f32>>
    %17 = pphlo.slice %arg0 [0:1:2, 0:1:1] : (tensor<2x3xi32>) -> tensor<2x1xi32>
    %18 = pphlo.reshape %17 : (tensor<2x1xi32>) -> tensor<2xi32>
    pphlo.free %17 : tensor<2x1xi32>
    %19 = pphlo.less %18, %11 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    pphlo.free %11 : tensor<2xi32>
    %20 = pphlo.add %18, %10 : tensor<2xi32>
    pphlo.free %10 : tensor<2xi32>
    %21 = pphlo.select %19, %20, %18 : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    pphlo.free %18 : tensor<2xi32>
    pphlo.free %20 : tensor<2xi32>
    pphlo.free %19 : tensor<2xi1>
    %22 = pphlo.reshape %21 : (tensor<2xi32>) -> tensor<2x1xi32>
    pphlo.free %21 : tensor<2xi32>
    %23 = pphlo.custom_call @spu.gather(%16, %22) {pphlo.attributes = {collapsed_slice_dims = array<i64>, index_vector_dim = 1 : i64, offset_dims = array<i64: 1, 2>, slice_sizes = array<i64: 1, 2>, start_index_map = array<i64: 0>}} : (tensor<4x2x!pphlo.secret<f32>>, tensor<2x1xi32>) -> tensor<2x1x2x!pphlo.secret<f32>>
    pphlo.free %22 : tensor<2x1xi32>
    pphlo.free %16 : tensor<4x2x!pphlo.secret<f32>>
    %24 = pphlo.reshape %23 : (tensor<2x1x2x!pphlo.secret<f32>>) -> tensor<2x2x1x!pphlo.secret<f32>>
    pphlo.free %23 : tensor<2x1x2x!pphlo.secret<f32>>
    %25 = pphlo.transpose %24, dims = [1, 0, 2] : (tensor<2x2x1x!pphlo.secret<f32>>) -> tensor<2x2x1x!pphlo.secret<f32>>
    pphlo.free %24 : tensor<2x2x1x!pphlo.secret<f32>>
    %26 = pphlo.reshape %25 : (tensor<2x2x1x!pphlo.secret<f32>>) -> tensor<2x2x!pphlo.secret<f32>>
    pphlo.free %25 : tensor<2x2x1x!pphlo.secret<f32>>
    %27 = pphlo.slice %arg1 [0:1:2, 0:1:1] : (tensor<2x3x!pphlo.secret<f32>>) -> tensor<2x1x!pphlo.secret<f32>>
    %28 = pphlo.reshape %27 : (tensor<2x1x!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<f32>>
    pphlo.free %27 : tensor<2x1x!pphlo.secret<f32>>
    %29 = pphlo.broadcast %28, dims = [1] : (tensor<2x!pphlo.secret<f32>>) -> tensor<2x2x!pphlo.secret<f32>>
    pphlo.free %28 : tensor<2x!pphlo.secret<f32>>
    %30 = pphlo.less %29, %26 : (tensor<2x2x!pphlo.secret<f32>>, tensor<2x2x!pphlo.secret<f32>>) -> tensor<2x2x!pphlo.secret<i1>>
    pphlo.free %26 : tensor<2x2x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<2x2x!pphlo.secret<f32>>
    %31 = pphlo.convert %30 : (tensor<2x2x!pphlo.secret<i1>>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %30 : tensor<2x2x!pphlo.secret<i1>>
    %32 = pphlo.add %31, %9 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    %33 = pphlo.multiply %32, %8 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %8 : tensor<2x2xi32>
    %34 = pphlo.add %33, %9 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %33 : tensor<2x2x!pphlo.secret<i32>>
    %35 = pphlo.broadcast %14, dims = [0] : (tensor<2xi32>) -> tensor<2x2x1xi32>
    pphlo.free %14 : tensor<2xi32>
    %36 = pphlo.less %32, %7 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i1>>
    %37 = pphlo.add %31, %6 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %31 : tensor<2x2x!pphlo.secret<i32>>
    %38 = pphlo.select %36, %37, %32 : (tensor<2x2x!pphlo.secret<i1>>, tensor<2x2x!pphlo.secret<i32>>, tensor<2x2x!pphlo.secret<i32>>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %32 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %37 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %36 : tensor<2x2x!pphlo.secret<i1>>
    %39 = pphlo.reshape %38 : (tensor<2x2x!pphlo.secret<i32>>) -> tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %38 : tensor<2x2x!pphlo.secret<i32>>
    %40 = pphlo.convert %15 : (tensor<2x2x1xi32>) -> tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %15 : tensor<2x2x1xi32>
    %41 = pphlo.concatenate %40, %39 dim = 2 : (tensor<2x2x1x!pphlo.secret<i32>>, tensor<2x2x1x!pphlo.secret<i32>>) -> tensor<2x2x2x!pphlo.secret<i32>>
    pphlo.free %39 : tensor<2x2x1x!pphlo.secret<i32>>
    %42 = pphlo.reshape %41 : (tensor<2x2x2x!pphlo.secret<i32>>) -> tensor<4x2x!pphlo.secret<i32>>
    pphlo.free %41 : tensor<2x2x2x!pphlo.secret<i32>>
    %43 = pphlo.convert %4 : (tensor<4x1x1xi32>) -> tensor<4x1x1x!pphlo.secret<i32>>
    pphlo.free %4 : tensor<4x1x1xi32>
    %44:2 = pphlo.while(%arg4 = %2, %arg5 = %43) : tensor<i32>, tensor<4x1x1x!pphlo.secret<i32>>
     cond {
      %75 = pphlo.broadcast_as %3, %arg4 : tensor<i32>
      %76 = pphlo.less %arg4, %75 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %75 : tensor<i32>
      pphlo.return %76 : tensor<i1>
    } do {
      %75 = pphlo.broadcast_as %1, %arg4 : tensor<i32>
      %76 = pphlo.add %arg4, %75 : tensor<i32>
      pphlo.free %75 : tensor<i32>
      %77 = pphlo.dynamic_slice %42, %arg4, %2 sizes = [1, 2] : (tensor<4x2x!pphlo.secret<i32>>, tensor<i32>, tensor<i32>) -> tensor<1x2x!pphlo.secret<i32>>
      %78 = pphlo.reshape %77 : (tensor<1x2x!pphlo.secret<i32>>) -> tensor<2x!pphlo.secret<i32>>
      pphlo.free %77 : tensor<1x2x!pphlo.secret<i32>>
      %79 = pphlo.slice %78 [0:1:1] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      %80 = pphlo.reshape %79 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %79 : tensor<1x!pphlo.secret<i32>>
      %81 = pphlo.slice %78 [1:1:2] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %78 : tensor<2x!pphlo.secret<i32>>
      %82 = pphlo.reshape %81 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %81 : tensor<1x!pphlo.secret<i32>>
      %83 = pphlo.dynamic_slice %arg0, %80, %82 sizes = [1, 1] : (tensor<2x3xi32>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<1x1x!pphlo.secret<i32>>
      pphlo.free %82 : tensor<!pphlo.secret<i32>>
      pphlo.free %80 : tensor<!pphlo.secret<i32>>
      %84 = pphlo.reshape %83 : (tensor<1x1x!pphlo.secret<i32>>) -> tensor<1x1x1x!pphlo.secret<i32>>
      pphlo.free %83 : tensor<1x1x!pphlo.secret<i32>>
      %85 = pphlo.dynamic_update_slice %arg5, %84, %arg4, %2, %2 : (tensor<4x1x1x!pphlo.secret<i32>>, tensor<1x1x1x!pphlo.secret<i32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x1x1x!pphlo.secret<i32>>
      pphlo.free %84 : tensor<1x1x1x!pphlo.secret<i32>>
      pphlo.return %76, %85 : tensor<i32>, tensor<4x1x1x!pphlo.secret<i32>>
    }
    pphlo.free %43 : tensor<4x1x1x!pphlo.secret<i32>>
    %45 = pphlo.reshape %44#1 : (tensor<4x1x1x!pphlo.secret<i32>>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %44#1 : tensor<4x1x1x!pphlo.secret<i32>>
    %46 = pphlo.less %45, %7 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i1>>
    %47 = pphlo.add %45, %6 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %6 : tensor<2x2xi32>
    %48 = pphlo.select %46, %47, %45 : (tensor<2x2x!pphlo.secret<i1>>, tensor<2x2x!pphlo.secret<i32>>, tensor<2x2x!pphlo.secret<i32>>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %45 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %47 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %46 : tensor<2x2x!pphlo.secret<i1>>
    %49 = pphlo.reshape %48 : (tensor<2x2x!pphlo.secret<i32>>) -> tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %48 : tensor<2x2x!pphlo.secret<i32>>
    %50 = pphlo.convert %35 : (tensor<2x2x1xi32>) -> tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %35 : tensor<2x2x1xi32>
    %51 = pphlo.concatenate %50, %49 dim = 2 : (tensor<2x2x1x!pphlo.secret<i32>>, tensor<2x2x1x!pphlo.secret<i32>>) -> tensor<2x2x2x!pphlo.secret<i32>>
    pphlo.free %49 : tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %50 : tensor<2x2x1x!pphlo.secret<i32>>
    %52 = pphlo.reshape %51 : (tensor<2x2x2x!pphlo.secret<i32>>) -> tensor<4x2x!pphlo.secret<i32>>
    pphlo.free %51 : tensor<2x2x2x!pphlo.secret<i32>>
    %53 = pphlo.convert %0 : (tensor<4x1x1xf32>) -> tensor<4x1x1x!pphlo.secret<f32>>
    pphlo.free %0 : tensor<4x1x1xf32>
    %54:2 = pphlo.while(%arg4 = %2, %arg5 = %53) : tensor<i32>, tensor<4x1x1x!pphlo.secret<f32>>
     cond {
      %75 = pphlo.broadcast_as %3, %arg4 : tensor<i32>
      %76 = pphlo.less %arg4, %75 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %75 : tensor<i32>
      pphlo.return %76 : tensor<i1>
    } do {
      %75 = pphlo.broadcast_as %1, %arg4 : tensor<i32>
      %76 = pphlo.add %arg4, %75 : tensor<i32>
      pphlo.free %75 : tensor<i32>
      %77 = pphlo.dynamic_slice %52, %arg4, %2 sizes = [1, 2] : (tensor<4x2x!pphlo.secret<i32>>, tensor<i32>, tensor<i32>) -> tensor<1x2x!pphlo.secret<i32>>
      %78 = pphlo.reshape %77 : (tensor<1x2x!pphlo.secret<i32>>) -> tensor<2x!pphlo.secret<i32>>
      pphlo.free %77 : tensor<1x2x!pphlo.secret<i32>>
      %79 = pphlo.slice %78 [0:1:1] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      %80 = pphlo.reshape %79 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %79 : tensor<1x!pphlo.secret<i32>>
      %81 = pphlo.slice %78 [1:1:2] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %78 : tensor<2x!pphlo.secret<i32>>
      %82 = pphlo.reshape %81 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %81 : tensor<1x!pphlo.secret<i32>>
      %83 = pphlo.dynamic_slice %arg3, %80, %82 sizes = [1, 1] : (tensor<2x4x!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<1x1x!pphlo.secret<f32>>
      pphlo.free %82 : tensor<!pphlo.secret<i32>>
      pphlo.free %80 : tensor<!pphlo.secret<i32>>
      %84 = pphlo.reshape %83 : (tensor<1x1x!pphlo.secret<f32>>) -> tensor<1x1x1x!pphlo.secret<f32>>
      pphlo.free %83 : tensor<1x1x!pphlo.secret<f32>>
      %85 = pphlo.dynamic_update_slice %arg5, %84, %arg4, %2, %2 : (tensor<4x1x1x!pphlo.secret<f32>>, tensor<1x1x1x!pphlo.secret<f32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x1x1x!pphlo.secret<f32>>
      pphlo.free %84 : tensor<1x1x1x!pphlo.secret<f32>>
      pphlo.return %76, %85 : tensor<i32>, tensor<4x1x1x!pphlo.secret<f32>>
    }
    %55:2 = pphlo.while(%arg4 = %2, %arg5 = %53) : tensor<i32>, tensor<4x1x1x!pphlo.secret<f32>>
     cond {
      %75 = pphlo.broadcast_as %3, %arg4 : tensor<i32>
      %76 = pphlo.less %arg4, %75 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %75 : tensor<i32>
      pphlo.return %76 : tensor<i1>
    } do {
      %75 = pphlo.broadcast_as %1, %arg4 : tensor<i32>
      %76 = pphlo.add %arg4, %75 : tensor<i32>
      pphlo.free %75 : tensor<i32>
      %77 = pphlo.dynamic_slice %42, %arg4, %2 sizes = [1, 2] : (tensor<4x2x!pphlo.secret<i32>>, tensor<i32>, tensor<i32>) -> tensor<1x2x!pphlo.secret<i32>>
      %78 = pphlo.reshape %77 : (tensor<1x2x!pphlo.secret<i32>>) -> tensor<2x!pphlo.secret<i32>>
      pphlo.free %77 : tensor<1x2x!pphlo.secret<i32>>
      %79 = pphlo.slice %78 [0:1:1] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      %80 = pphlo.reshape %79 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %79 : tensor<1x!pphlo.secret<i32>>
      %81 = pphlo.slice %78 [1:1:2] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %78 : tensor<2x!pphlo.secret<i32>>
      %82 = pphlo.reshape %81 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %81 : tensor<1x!pphlo.secret<i32>>
      %83 = pphlo.dynamic_slice %arg1, %80, %82 sizes = [1, 1] : (tensor<2x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<1x1x!pphlo.secret<f32>>
      pphlo.free %82 : tensor<!pphlo.secret<i32>>
      pphlo.free %80 : tensor<!pphlo.secret<i32>>
      %84 = pphlo.reshape %83 : (tensor<1x1x!pphlo.secret<f32>>) -> tensor<1x1x1x!pphlo.secret<f32>>
      pphlo.free %83 : tensor<1x1x!pphlo.secret<f32>>
      %85 = pphlo.dynamic_update_slice %arg5, %84, %arg4, %2, %2 : (tensor<4x1x1x!pphlo.secret<f32>>, tensor<1x1x1x!pphlo.secret<f32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x1x1x!pphlo.secret<f32>>
      pphlo.free %84 : tensor<1x1x1x!pphlo.secret<f32>>
      pphlo.return %76, %85 : tensor<i32>, tensor<4x1x1x!pphlo.secret<f32>>
    }
    %56 = pphlo.less %55#1, %54#1 : (tensor<4x1x1x!pphlo.secret<f32>>, tensor<4x1x1x!pphlo.secret<f32>>) -> tensor<4x1x1x!pphlo.secret<i1>>
    pphlo.free %54#1 : tensor<4x1x1x!pphlo.secret<f32>>
    pphlo.free %55#1 : tensor<4x1x1x!pphlo.secret<f32>>
    %57 = pphlo.reshape %56 : (tensor<4x1x1x!pphlo.secret<i1>>) -> tensor<2x2x!pphlo.secret<i1>>
    pphlo.free %56 : tensor<4x1x1x!pphlo.secret<i1>>
    %58 = pphlo.convert %57 : (tensor<2x2x!pphlo.secret<i1>>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %57 : tensor<2x2x!pphlo.secret<i1>>
    %59 = pphlo.add %34, %58 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %58 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %34 : tensor<2x2x!pphlo.secret<i32>>
    %60 = pphlo.add %59, %5 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %5 : tensor<2x2xi32>
    %61 = pphlo.less %60, %7 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i1>>
    pphlo.free %7 : tensor<2x2xi32>
    %62 = pphlo.add %59, %9 : (tensor<2x2x!pphlo.secret<i32>>, tensor<2x2xi32>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %9 : tensor<2x2xi32>
    pphlo.free %59 : tensor<2x2x!pphlo.secret<i32>>
    %63 = pphlo.select %61, %62, %60 : (tensor<2x2x!pphlo.secret<i1>>, tensor<2x2x!pphlo.secret<i32>>, tensor<2x2x!pphlo.secret<i32>>) -> tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %60 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %62 : tensor<2x2x!pphlo.secret<i32>>
    pphlo.free %61 : tensor<2x2x!pphlo.secret<i1>>
    %64 = pphlo.reshape %63 : (tensor<2x2x!pphlo.secret<i32>>) -> tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %63 : tensor<2x2x!pphlo.secret<i32>>
    %65 = pphlo.concatenate %40, %64 dim = 2 : (tensor<2x2x1x!pphlo.secret<i32>>, tensor<2x2x1x!pphlo.secret<i32>>) -> tensor<2x2x2x!pphlo.secret<i32>>
    pphlo.free %64 : tensor<2x2x1x!pphlo.secret<i32>>
    pphlo.free %40 : tensor<2x2x1x!pphlo.secret<i32>>
    %66 = pphlo.reshape %65 : (tensor<2x2x2x!pphlo.secret<i32>>) -> tensor<4x2x!pphlo.secret<i32>>
    pphlo.free %65 : tensor<2x2x2x!pphlo.secret<i32>>
    %67:2 = pphlo.while(%arg4 = %2, %arg5 = %53) : tensor<i32>, tensor<4x1x1x!pphlo.secret<f32>>
     cond {
      %75 = pphlo.broadcast_as %3, %arg4 : tensor<i32>
      %76 = pphlo.less %arg4, %75 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %75 : tensor<i32>
      pphlo.return %76 : tensor<i1>
    } do {
      %75 = pphlo.broadcast_as %1, %arg4 : tensor<i32>
      %76 = pphlo.add %arg4, %75 : tensor<i32>
      pphlo.free %75 : tensor<i32>
      %77 = pphlo.dynamic_slice %66, %arg4, %2 sizes = [1, 2] : (tensor<4x2x!pphlo.secret<i32>>, tensor<i32>, tensor<i32>) -> tensor<1x2x!pphlo.secret<i32>>
      %78 = pphlo.reshape %77 : (tensor<1x2x!pphlo.secret<i32>>) -> tensor<2x!pphlo.secret<i32>>
      pphlo.free %77 : tensor<1x2x!pphlo.secret<i32>>
      %79 = pphlo.slice %78 [0:1:1] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      %80 = pphlo.reshape %79 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %79 : tensor<1x!pphlo.secret<i32>>
      %81 = pphlo.slice %78 [1:1:2] : (tensor<2x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %78 : tensor<2x!pphlo.secret<i32>>
      %82 = pphlo.reshape %81 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %81 : tensor<1x!pphlo.secret<i32>>
      %83 = pphlo.dynamic_slice %arg2, %80, %82 sizes = [1, 1] : (tensor<2x4x!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<1x1x!pphlo.secret<f32>>
      pphlo.free %82 : tensor<!pphlo.secret<i32>>
      pphlo.free %80 : tensor<!pphlo.secret<i32>>
      %84 = pphlo.reshape %83 : (tensor<1x1x!pphlo.secret<f32>>) -> tensor<1x1x1x!pphlo.secret<f32>>
      pphlo.free %83 : tensor<1x1x!pphlo.secret<f32>>
      %85 = pphlo.dynamic_update_slice %arg5, %84, %arg4, %2, %2 : (tensor<4x1x1x!pphlo.secret<f32>>, tensor<1x1x1x!pphlo.secret<f32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x1x1x!pphlo.secret<f32>>
      pphlo.free %84 : tensor<1x1x1x!pphlo.secret<f32>>
      pphlo.return %76, %85 : tensor<i32>, tensor<4x1x1x!pphlo.secret<f32>>
    }
    pphlo.free %53 : tensor<4x1x1x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<i32>
    %68 = pphlo.reshape %67#1 : (tensor<4x1x1x!pphlo.secret<f32>>) -> tensor<2x2x!pphlo.secret<f32>>
    pphlo.free %67#1 : tensor<4x1x1x!pphlo.secret<f32>>
    %69 = pphlo.convert %12 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %12 : tensor<f32>
    %70 = pphlo.reduce(%68 init: %69) applies pphlo.add across dimensions = [1] : (tensor<2x2x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x!pphlo.secret<f32>>
    pphlo.free %69 : tensor<!pphlo.secret<f32>>
    pphlo.free %68 : tensor<2x2x!pphlo.secret<f32>>
    %71 = pphlo.negate %70 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %70 : tensor<2x!pphlo.secret<f32>>
    %72 = pphlo.exponential %71 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %71 : tensor<2x!pphlo.secret<f32>>
    %73 = pphlo.add %72, %13 : (tensor<2x!pphlo.secret<f32>>, tensor<2xf32>) -> tensor<2x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<2xf32>
    pphlo.free %72 : tensor<2x!pphlo.secret<f32>>
    %74 = pphlo.reciprocal %73 : tensor<2x!pphlo.secret<f32>>
    pphlo.free %73 : tensor<2x!pphlo.secret<f32>>
    return %74 : tensor<2x!pphlo.secret<f32>>
  }
}
