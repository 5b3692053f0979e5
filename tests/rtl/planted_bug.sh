#!/usr/bin/env bash
# Plants a bug in the IRF unit as a user's change would, and expects the documented check to report it.
set -euo pipefail
cd "$(dirname "$0")/../.."

# ABS no longer saturates.
mkdir -p build/planted
sed "s/magnitude\[31\] ? 32'h7FFF_FFFF : magnitude/magnitude/" rtl/core/tpc_irf_alu.sv >build/planted/tpc_irf_alu.sv
if scripts/check-rtl build/planted/tpc_irf_alu.sv >build/planted/log 2>&1; then
  echo "the planted bug went unnoticed" >&2
  exit 1
fi

expect() {
  grep --quiet --extended-regexp "$1" "$2" && return
  echo "no line of $2 matches: $1" >&2
  cat "$2" >&2
  exit 1
}
expect 'kernel.s:[0-9]+:[0-9]+: error: first divergence at cycle [0-9]+ .*SPU slot: abs.i32' build/planted/log
expect 'I[0-9]+ lane [0-4]: model 0x7fffffff, rtl 0x80000000' build/planted/log
expect 'its inputs: .*0x80000000' build/planted/log

# The saved job is a few bundles long and fails alone, and its replay writes a waveform.
command=$(sed -n 's/.*to run it: //p;T;q' build/planted/log)
read -r -a words <<<"$command"
bundles=$(grep --count ';' "$(dirname "${words[2]}")/kernel.s")
((bundles <= 12)) || expect "at most 12 bundles" "$(dirname "${words[2]}")/kernel.s"
build/bin/"${words[0]}" "${words[@]:1}" >build/planted/log 2>&1 || true
expect 'first divergence' build/planted/log
read -r -a words <<<"$(sed -n 's/.*for a waveform: //p' build/planted/log)"
rm -f build/planted/rtl.fst
build/bin/"${words[0]}" "${words[@]:1:${#words[@]}-2}" build/planted/rtl.fst >/dev/null 2>&1
[[ -s build/planted/rtl.fst ]]
echo "The planted bug was reported, shrunk to $bundles bundles and replayed."
