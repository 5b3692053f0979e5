# One core of a Gaudi2, with global memory to itself.
cores: 1
