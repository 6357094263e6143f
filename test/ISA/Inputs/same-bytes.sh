#!/bin/sh
# same-bytes.sh FILE FLAGS...: every instruction has the bytes that llvm-mc gives it.
set -eu
file=$1
shift
ours=$(dotasm asm -show-encoding "$@" "$file")
theirs=$(llvm-mc -triple=amdgcn-amd-amdhsa -show-encoding "$@" "$file")
scratch=$(mktemp)
trap 'rm -f "$scratch"' EXIT
echo "$theirs" | grep -o 'encoding: .*' > "$scratch"
echo "$ours" | grep -o 'encoding: .*' | diff "$scratch" -
