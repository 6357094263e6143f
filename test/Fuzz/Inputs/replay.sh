# replay.sh PYTHON TARGET SCRATCH: gives a fuzz target its seeds and the findings that were kept.
set -e
shopt -s nullglob
python=$1 target=$2 scratch=$3 here=$(dirname "$0")
rm -rf "$scratch"
"$python" "$here/seeds.py" "$target" "$scratch"
test -s "$scratch/seed-0"
cd "$scratch"
"fuzz-$target" seed-* "$here/$target"/* 2> log || { tail -n 60 log; exit 1; }
