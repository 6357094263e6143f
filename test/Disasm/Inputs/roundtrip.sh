set -e
python=$1 object=$2
dotasm dis "$object" -o "$object.s"
dotasm asm --no-check "$object.s" -o "$object.again"
"$python" "$(dirname "$0")/../../Oracle/Inputs/compare_objects.py" --loaded "$object" "$object.again"
