# What dotasm builds with, for systems other than Debian 12. docs/install.md has the commands.
name: dotasm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - llvmdev 22.1.*
  - cli11 >=2.1
  - zlib
  - zstd
  # For the Python package, its wheel and its example.
  - python >=3.10
  - numpy
  - matplotlib-base
  - wheel
