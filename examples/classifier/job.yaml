# make_data.py writes both archives.
program: model.mlir
inputs:
  - {file: inputs.npz}
outputs:
  - {name: probabilities, expect: expected.npz, rtol: 1.0e-5, atol: 1.0e-6}
  - {name: best_logit, expect: expected.npz, rtol: 1.0e-5, atol: 1.0e-5}
