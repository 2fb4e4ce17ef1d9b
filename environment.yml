# What tilecheck is built and run with where the system's packages do not serve. tools/setup creates it.
name: tilecheck
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Needed whenever an operator is built.
  - binutils
  - clangxx 20.*
  - compiler-rt 20.*
  - gmock
  - gtest
  - gxx 14.*
  - lld 20.*
  - llvm-tools 20.*
  - llvmdev 20.*
  # Needed to build tilecheck itself.
  - benchmark
  - cli11
  - cmake >=3.22
  - elfutils
  - fmt
  - git
  - libboost-headers
  - ninja
  - nlohmann_json >=3.11
  - pugixml
  - rapidcheck
  - zlib
