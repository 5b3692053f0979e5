// A two-layer classifier: softmax(relu(x * w1 + b1) * w2 + b2), for 48 secret samples and public weights.
module @classifier {
  func.func @main(%x: tensor<48x64x!pphlo.secret<f32>>, %w1: tensor<64x128xf32>, %b1: tensor<128xf32>, %w2: tensor<128x10xf32>, %b2: tensor<10xf32>) -> (tensor<48x10x!pphlo.secret<f32>>, tensor<48x!pphlo.secret<f32>>) {
    %0 = pphlo.dot %x, %w1 : (tensor<48x64x!pphlo.secret<f32>>, tensor<64x128xf32>) -> tensor<48x128x!pphlo.secret<f32>>
    %1 = pphlo.broadcast %b1, dims = [1] : (tensor<128xf32>) -> tensor<48x128xf32>
    %2 = pphlo.add %0, %1 : (tensor<48x128x!pphlo.secret<f32>>, tensor<48x128xf32>) -> tensor<48x128x!pphlo.secret<f32>>
    %zeros = pphlo.constant dense<0.000000e+00> : tensor<48x128xf32>
    %hidden = pphlo.maximum %2, %zeros : (tensor<48x128x!pphlo.secret<f32>>, tensor<48x128xf32>) -> tensor<48x128x!pphlo.secret<f32>>

    %3 = pphlo.dot %hidden, %w2 : (tensor<48x128x!pphlo.secret<f32>>, tensor<128x10xf32>) -> tensor<48x10x!pphlo.secret<f32>>
    %4 = pphlo.broadcast %b2, dims = [1] : (tensor<10xf32>) -> tensor<48x10xf32>
    %logits = pphlo.add %3, %4 : (tensor<48x10x!pphlo.secret<f32>>, tensor<48x10xf32>) -> tensor<48x10x!pphlo.secret<f32>>

    %5 = pphlo.constant dense<0xFF800000> : tensor<f32>
    %lowest = pphlo.convert %5 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    %best = pphlo.reduce(%logits init: %lowest) applies pphlo.maximum across dimensions = [1] : (tensor<48x10x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<48x!pphlo.secret<f32>>
    %6 = pphlo.broadcast %best, dims = [0] : (tensor<48x!pphlo.secret<f32>>) -> tensor<48x10x!pphlo.secret<f32>>
    %7 = pphlo.subtract %logits, %6 : tensor<48x10x!pphlo.secret<f32>>
    %weights = pphlo.exponential %7 : tensor<48x10x!pphlo.secret<f32>>
    %8 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %zero = pphlo.convert %8 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    %total = pphlo.reduce(%weights init: %zero) applies pphlo.add across dimensions = [1] : (tensor<48x10x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<48x!pphlo.secret<f32>>
    %9 = pphlo.broadcast %total, dims = [0] : (tensor<48x!pphlo.secret<f32>>) -> tensor<48x10x!pphlo.secret<f32>>
    %probabilities = pphlo.divide %weights, %9 : tensor<48x10x!pphlo.secret<f32>>
    return %probabilities, %best : tensor<48x10x!pphlo.secret<f32>>, tensor<48x!pphlo.secret<f32>>
  }
}
