#!/usr/bin/env bash
# Reads our waveforms with GTKWave's own tools: FST and VCD must hold the same values, from step and from the RTL.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/common.sh

install_packages gtkwave
build opentpc
scratch=$(mktemp --directory)
trap 'rm -r "$scratch"' EXIT

record() { build/bin/opentpc run tests/data/kernels/random_02/job.yaml --engine "$1" --wave "$scratch/$2" >/dev/null; }

# The changes of every signal but the texts, which VCD has to hold as bits.
changes() {
  fst2vcd "$scratch/$1" | awk '
    $1 == "$var" && $5 !~ /^activity|_instruction/ { name[$4] = $5 $3 }
    /^#/ { time = $1 }
    /^b/ && ($2 in name) { print time, name[$2], $1 }
    /^[01]/ && (substr($1, 2) in name) { print time, name[substr($1, 2)], substr($1, 1, 1) }' | sort
}

record step step.vcd
vcd2fst "$scratch/step.vcd" "$scratch/converted.fst" >/dev/null
changes converted.fst >"$scratch/expected"
grep --quiet ' v12048 b[01]\{2048\}$' "$scratch/expected"
for engine in step rtl; do
  record $engine $engine.fst
  changes $engine.fst | cmp - "$scratch/expected"
done

fst2vcd "$scratch/rtl.fst" >"$scratch/rtl.vcd"
grep --quiet '^shalt ' "$scratch/rtl.vcd"
sed -n 's/^tpc.*\.\([a-z0-9_]*\).*/\1/p' traces/irf.gtkw | while read -r signal; do
  grep --quiet "^[$]var .* $signal " "$scratch/rtl.vcd"
done
echo "GTKWave reads $(wc -l <"$scratch/expected") equal changes from each waveform."
