# The default machine, built into the binary. Another config overrides only the keys that it names.
cores: 24
scalar_local_bytes: 16384
vector_local_bytes: 81920

# Global memory, shared by the active cores.
bytes_per_cycle: 1173       # HBM: 2.1 TB/s, a published streaming rate, at 1.79 GHz
sram_bytes_per_cycle: 3277  # 6,554 GB/s at 2 GHz, as the vendor's cost model has it

# No figure is public for these three; the values are our choice.
latency: 200     # cycles from a tensor load's request to its data
queue: 256       # bundles by which the scalar pipe may lead the vector pipe
jump_penalty: 4  # cycles lost after a taken jump
