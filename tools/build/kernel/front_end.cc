#include "tools/build/kernel/front_end.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <variant>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"
#include "tools/build/host/include_folder.h"
#include "tools/build/host/kernel_tiling_header.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/source_patches.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// Clang reports only the first collision of each function, so twins that their text does not show take a round each.
constexpr int kMaxMendingRounds = 12;

Arguments LanguageFlags() {
  return {"-std=gnu++17", "-w", "-fno-caret-diagnostics", "-fno-spell-checking", "-ferror-limit=0",
          // What the device compiler allows, and kernels rely on.
          "-fdelayed-template-parsing", "-Wno-everything", "-fwrapv", "-fno-strict-aliasing", "-fno-strict-return",
          "-fsigned-char", "-ffp-contract=off", "-fno-builtin", "-fno-exceptions", "-fno-rtti",
          "-fno-threadsafe-statics",
          // Address 0 is the start of the UB, a loop that never ends is a fault to be seen, and a run must repeat.
          "-fno-delete-null-pointer-checks", "-fno-finite-loops", "-ftrivial-auto-var-init=zero",
          // The hooks read the SDK's private members, and the runner walks the stack.
          "-fno-access-control", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-gline-tables-only",
          "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-fPIC", "-fvisibility=hidden",
          // The lowering step runs the optimiser, after it has placed its hooks.
          "-O1", "-Xclang", "-disable-llvm-passes"};
}

const std::map<uint64_t, Arguments>& MacrosByArchitecture() {
  static const std::map<uint64_t, Arguments> kMacros = {{2002, {"-D__CCE_AICORE__=200", "-D__DAV_M200__"}},
                                                        {2201, {"-D__CCE_AICORE__=220"}},
                                                        {3002, {"-D__CCE_AICORE__=300", "-D__DAV_M300__"}},
                                                        {3510, {"-D__CCE_AICORE__=310", "-D__DAV_C310__"}}};
  return kMacros;
}

// The 310P and the 310B have other instructions than those that the layer under the SDK knows.
bool RunsOverSdk(uint64_t npu_arch) { return npu_arch == 2201 || npu_arch == 3510; }

Arguments ArchitectureMacros(const FrontEndChoice& choice) {
  const uint64_t npu_arch = choice.npu_arch;
  Arguments macros = {fmt::format("-D__NPU_ARCH__={}", npu_arch), "-DASCENDC_DUMP=0", "-DASCENDC_TPL_KERNEL",
                      "-DWORKSPACE_PARAM_OFFSET=0xffffffff"};
  Append(macros, MacrosByArchitecture().at(npu_arch));
  if (HasModelledCube(npu_arch)) {
    const char* kind = choice.for_cube ? "CUBE" : "VEC";
    Append(macros,
           {fmt::format("-D__DAV_{}__", kind), fmt::format("-D__DAV_C{}_{}__", npu_arch == 2201 ? 220 : 310, kind)});
  }
  for (const std::string& definition : choice.definitions) macros.push_back("-D" + definition);
  return macros;
}

// The copy is named after its contents, so that an installation which is being rebuilt cannot disturb a compiler.
fs::path StoreKernelHeaders(const fs::path& cache) {
  const fs::path share = "share/tilecheck-kernel";
  const fs::path installed = InstallationFolder() / share;
  if (!fs::is_directory(installed)) throw HarnessError(installed.string() + " is missing; install all of tilecheck");
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(installed)) {
    if (entry.is_regular_file()) files[share / entry.path().lexically_relative(installed)] = ReadFile(entry.path());
  }
  return StoreFiles(cache, files) / share;
}

// An installed SDK has them in kernel_tiling.h. Its source tree leaves it to the build.
std::string SdkTilingStructs(const SourceTree& headers, SourceLibrary& library) {
  std::vector<const SourceFile*> definitions;
  for (const auto& [name, files] : headers.by_name) {
    if (name.ends_with("tilingdata.h")) definitions.push_back(&library.File(files[0]));
  }
  std::ranges::sort(definitions, {}, &SourceFile::Path);
  return KernelTilingHeader(definitions);
}

// Returns what changes when one of the SDK's files does.
std::string AddSdk(const fs::path& sdk, const fs::path& own, const fs::path& cache, FrontEnd& front_end) {
  Arguments& command = front_end.command;
  command.push_back("-I" + (own / "fakers/device/sdk/include").string());
  for (const char* below : {"", "include", "include/basic_api", "include/adv_api", "include/simt_api", "include/utils",
                            "impl", "impl/basic_api", "impl/adv_api", "impl/simt_api", "impl/utils"}) {
    command.push_back("-I" + (sdk / below).string());
  }
  SourceLibrary library;
  const SourceTree& headers = library.Tree(sdk / "include");
  const std::string structs = SdkTilingStructs(headers, library);
  for (const std::string& line : Split(structs, '\n')) {
    if (line.starts_with("struct ")) front_end.tiling_structs.insert(Split(line, ' ').at(1));
  }
  Append(command, {"-I" + StoreIncludeFolder(cache, {{"kernel_tiling/kernel_tiling.h", structs}}).string(),
                   "-DASC_DEVKIT_MAJOR=9", "-DASC_DEVKIT_MINOR=1", "-DASC_DEVKIT_VERSION_NUM=90100000"});
  return headers.fingerprint + library.Tree(sdk / "impl").fingerprint;
}

// Returns the flags of the patches that it took.
Arguments Precompile(const FrontEnd& front_end, const fs::path& prelude, const fs::path& folder,
                     const fs::path& cache) {
  SourcePatches patches;
  for (int round = 1;; ++round) {
    Arguments command = front_end.command;
    Append(command, patches.Flags(cache));
    Append(command, {"-x", "c++-header", prelude});
    const auto run = [&](const Arguments& step) {
      Command whole{.arguments = command};
      Append(whole.arguments, step);
      return RunCommand(whole);
    };
    CommandResult result =
        run({"-c", "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-o", folder / "prelude.pch"});
    if (result.termination.Succeeded()) result = run({"-E", "-dM", "-o", folder / "macros.h"});
    if (result.termination.Succeeded()) return patches.Flags(cache);
    const std::vector<CompilerError> errors = ReadCompilerErrors(result.err);
    // An error with no place, such as a full disk, says nothing about the SDK.
    if (errors[0].file.empty())
      throw HarnessError("the compiler " + result.termination.ToString() + ": " + errors[0].text);
    if (round < kMaxMendingRounds && patches.Mend(errors)) continue;
    if (!front_end.sdk) throw ToolchainError("the built-in AscendC core does not compile: " + errors[0].ToString());
    throw KernelSkipped(
        fmt::format("the SDK in {} does not compile over the device model ({}); try another version of it",
                    front_end.sdk->string(), errors[0].ToString()));
  }
}

FrontEnd BuildFrontEnd(const std::optional<fs::path>& sdk, const FrontEndChoice& choice) {
  const fs::path cache = CacheFolder();
  const fs::path own = StoreKernelHeaders(cache);
  const fs::path compiler = CompilerPath(Flavour::kSanitized);
  FrontEnd front_end{.sdk = sdk, .command = {compiler, "-I" + own.string()}};
  Append(front_end.command, LanguageFlags());
  Append(front_end.command, ArchitectureMacros(choice));
  std::string stamp = CompilerStamp(compiler);
  if (sdk) {
    stamp += AddSdk(*sdk, own, cache, front_end);
  } else {
    front_end.command.push_back("-I" + (own / "fakers/device/core/include").string());
  }
  front_end.id = ContentHash(HashOf(front_end.command) + stamp);

  const fs::path folder = cache / "kernels" / front_end.id;
  UseCacheEntry(folder);
  const FolderLock lock(folder);
  // The record is a hash of what was built, and then the flags of the patches, of which the last names a file.
  const auto products = [&] { return "#" + ProductHash(folder / "prelude.pch") + ProductHash(folder / "macros.h"); };
  const Arguments record = Split(ReadRecord(folder / "record").value_or("none"), '\n');
  Arguments patches(record.begin() + 1, record.end());
  KeepCacheEntriesOf(cache, {patches.begin(), patches.end()});
  if (record[0] != products() || (!patches.empty() && !fs::exists(patches.back()))) {
    const fs::path prelude =
        own / (sdk ? "fakers/device/sdk/prelude.h" : "fakers/device/core/include/kernel_operator.h");
    // Finding that an SDK does not compile takes as long as compiling it.
    if (const auto failure = ReadRecord(folder / "failure")) throw KernelSkipped(*failure);
    try {
      patches = Precompile(front_end, prelude, folder, cache);
    } catch (const KernelSkipped& skipped) {
      WriteRecord(folder / "failure", skipped.what());
      throw;
    }
    WriteRecord(folder / "record", fmt::format("{}\n{}", products(), fmt::join(patches, "\n")));
  }
  Append(front_end.command, patches);
  front_end.compile = {"-include-pch", folder / "prelude.pch"};
  front_end.survey = {"-E",       "-DTILECHECK_SURVEY",
                      "-include", folder / "macros.h",
                      "-include", own / "fakers/device/common/declarations.h"};
  return front_end;
}

}  // namespace

bool IsModelledArchitecture(uint64_t npu_arch) { return MacrosByArchitecture().contains(npu_arch); }

// In the 310P and the 310B the cube unit is a part of the vector core.
bool HasModelledCube(uint64_t npu_arch) { return npu_arch == 2201 || npu_arch == 3510; }

std::optional<fs::path> FindKernelSdk(const std::vector<fs::path>& with) {
  for (const fs::path& tree : with) {
    for (const fs::path& folder : {tree, tree / "asc", tree / "asc-devkit"}) {
      if (fs::exists(folder / "include/kernel_operator.h") && fs::is_directory(folder / "impl/basic_api"))
        return folder;
    }
  }
  return std::nullopt;
}

std::string KernelToolsStamp() {
  std::set<std::string> stamps = {CompilerStamp(CompilerPath(Flavour::kSanitized)),
                                  FileStamp(InstallationFolder() / "lib/tilecheck/libtilecheck_lowering.so")};
  std::error_code reported_when_stored;
  for (const fs::path& file :
       fs::recursive_directory_iterator(InstallationFolder() / "share/tilecheck-kernel", reported_when_stored))
    stamps.insert(FileStamp(file));
  return HashOf({stamps.begin(), stamps.end()});
}

const FrontEnd& PrepareFrontEnd(const std::optional<fs::path>& sdk, const FrontEndChoice& choice) {
  static std::mutex mutex;
  static std::map<std::tuple<fs::path, std::optional<fs::path>, FrontEndChoice>, std::variant<FrontEnd, KernelSkipped>>
      built;
  const std::lock_guard lock(mutex);
  const std::tuple key(CacheFolder(), sdk, choice);
  if (!built.contains(key)) {
    try {
      built.emplace(key, BuildFrontEnd(RunsOverSdk(choice.npu_arch) ? sdk : std::nullopt, choice));
    } catch (const KernelSkipped& skipped) {
      built.emplace(key, skipped);
    }
  }
  if (const auto* skipped = std::get_if<KernelSkipped>(&built.at(key))) throw *skipped;
  return std::get<FrontEnd>(built.at(key));
}

}  // namespace tilecheck
