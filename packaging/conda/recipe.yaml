# The conda package of this checkout: rattler-build build --recipe packaging/conda --channel conda-forge
context:
  clang: "20"
  gcc: "14"

package:
  name: tilecheck
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - >-
      cmake -G Ninja -S . -B conda-build -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=$PREFIX/bin/clang++
      -DCMAKE_PREFIX_PATH=$PREFIX -DCMAKE_INSTALL_PREFIX=$PREFIX -DTILECHECK_BUILD_TESTS=OFF
    - cmake --build conda-build --parallel $CPU_COUNT
    - cmake --install conda-build

requirements:
  build: [cmake, ninja]
  # tilecheck is compiled by the compilers that will compile operators, since parts of it are linked with those.
  host:
    - benchmark
    - binutils
    - clangxx ${{ clang }}.*
    - cli11
    - elfutils
    - fmt
    - gmock
    - gtest
    - gxx ${{ gcc }}.*
    - libboost-headers
    - llvmdev ${{ clang }}.*
    - nlohmann_json
    - pugixml
    - rapidcheck
    - zlib
  run:
    - ${{ pin_compatible("benchmark", upper_bound="x.x.x") }}
    - ${{ pin_compatible("gmock", upper_bound="x.x.x") }}
    - ${{ pin_compatible("rapidcheck", exact=True) }}
    - binutils
    - clangxx ${{ clang }}.*
    - compiler-rt ${{ clang }}.*
    - gxx ${{ gcc }}.*
    - lld ${{ clang }}.*
    - llvm-tools ${{ clang }}.*
    - llvmdev ${{ clang }}.*

tests:
  - script: tilecheck doctor

about:
  summary: Tests and fuzzes the tiling functions of Ascend operators
