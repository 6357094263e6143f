#!/bin/sh
# A compiler launcher: reuse-object.sh BUILD COMPILER ARGUMENT...
# Compiling dotasm a second time would double the time of CI. So its objects are
# taken from the build under test, and one source of each target is preprocessed
# to show that its headers are found. The user's own sources are compiled.
set -e
build=$1
shift
for argument; do
  [ "$previous" = -o ] && object=$argument
  previous=$argument
done
case $object in
  _deps/*) ;;
  *) exec "$@" ;;
esac
if mkdir "${object%/*}/preprocessed" 2>/dev/null; then
  "$@" -M
fi
cp "$build/${object#_deps/dotasm-build/}" "$object"
