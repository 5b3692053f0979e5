# A small machine, on which a few bundles show every kind of stall.
cores: 1
latency: 20
queue: 8
