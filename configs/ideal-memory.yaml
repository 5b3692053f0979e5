# Global memory that answers at once and is never shared. A core's port still takes four cycles for each vector.
bytes_per_cycle: 1073741824
sram_bytes_per_cycle: 1073741824
latency: 1
