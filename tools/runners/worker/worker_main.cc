// `main` of every worker program.
#include "tools/runners/worker/worker_main.h"

#include <cstdio>
#include <cstring>

#include "harness/isolation/worker.h"

int main(int argc, char** argv) {
  if (argc == 2 && std::strcmp(argv[1], tilecheck::kWorkerFlag) == 0) return tilecheck::WorkerMain();
  std::fputs("This program holds an operator for tilecheck, which starts it. Run `tilecheck --help`.\n", stderr);
  return 2;
}
