#!/bin/sh
# A compiler launcher: reuse-object.sh BUILD COMPILER ARGUMENT...
# Compiling dotasm a second time would double the time of the tests. So each
# source is only preprocessed, which shows that its headers are found, and its
# object is taken from the build under test.
set -e
build=$1
shift
for argument; do
  [ "$previous" = -o ] && object=$argument
  previous=$argument
done
"$@" -M
cp "$build/${object#_deps/dotasm-build/}" "$object"
