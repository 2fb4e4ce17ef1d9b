#include "fakers/host/direct/program.h"

#include "fakers/host/direct/direct_call.h"
#include "fakers/host/direct/owned_memory.h"
#include "fakers/host/op_def/op_def.h"

namespace tilecheck::direct {
namespace {

// A program has one `main`.
struct {
  void (*run)(int, char**);
  CallSite site;
} the_program;

ge::graphStatus RunProgram(gert::TilingContext* context) {
  // The run before was stopped before it had freed its memory.
  OwnedMemory::Get() = {};
  return RunDirectCall(*context, CallerKind::kProgram, the_program.site, [] {
    std::string name = "program";
    char* arguments[] = {name.data(), nullptr};
    the_program.run(1, arguments);
  });
}

}  // namespace

int RegisterProgram(const char* type, void (*run)(int, char**), const char* file, int line) {
  the_program = {run, {file, line}};
  return ops::OpDefFactory::OpDefRegister(type, [](const char* name) {
    ops::OpDef definition(name);
    definition.AICore().SetTiling(RunProgram, the_program.site.file, the_program.site.line);
    return definition;
  });
}

}  // namespace tilecheck::direct
