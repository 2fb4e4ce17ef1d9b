// tilecheck-lower LIBLLVM KERNEL.bc KERNEL.o: runs lower.cc on the LLVM of the compiler that wrote the bitcode. That
// code uses only LLVM's C interface, which is the same in every release, so LLVM is loaded here and not linked.
#include <dlfcn.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: tilecheck-lower LIBLLVM KERNEL.bc KERNEL.o\n", stderr);
    return 2;
  }
  void* lowering = nullptr;
  if (dlopen(argv[1], RTLD_LAZY | RTLD_GLOBAL) != nullptr)
    lowering = dlopen("$ORIGIN/libtilecheck_lowering.so", RTLD_NOW);
  if (lowering == nullptr) {
    std::fprintf(stderr, "error: %s; run `tilecheck doctor`\n", dlerror());
    return 1;
  }
  return reinterpret_cast<int (*)(const char*, const char*)>(dlsym(lowering, "TilecheckLower"))(argv[2], argv[3]);
}
