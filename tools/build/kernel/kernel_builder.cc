#include "tools/build/kernel/kernel_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "harness/checks/kernel_text/kernel_scan.h"
#include "harness/files/text_file.h"
#include "harness/isolation/clang.h"
#include "harness/isolation/subprocess.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"
#include "tools/build/host/compiler_flags.h"
#include "tools/build/kernel/line_markers.h"
#include "tools/build/kernel/main_file.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::minutes kLongestStep{5};
// What CANN launches if a kernel declares no task type, and has instructions of both kinds.
constexpr device::CoreMix kDefaultMix{1, 2};

Paths TreesOf(const KernelSource& source) {
  Paths trees = {source.root};
  trees.insert(trees.end(), source.with.begin(), source.with.end());
  return trees;
}

fs::path LoweringProgram() { return InstallationFolder() / "lib/tilecheck/tilecheck-lower"; }

// Throws HarnessError for a step that was killed, since that says nothing about the kernel and must not be remembered.
CommandResult RunStep(Arguments arguments, const Arguments& more) {
  Append(arguments, more);
  CommandResult result = RunCommand({.arguments = arguments}, kLongestStep);
  if (!result.termination.exit_code) throw HarnessError(arguments[0] + " " + result.termination.ToString());
  return result;
}

void LowerAndLink(const FrontEnd& front_end, const fs::path& folder) {
  const Clang clang = FindClang();
  CommandResult result =
      RunStep({LoweringProgram()}, {LlvmLibraryOf(clang), folder / "kernel.bc", folder / "kernel.o"});
  if (result.termination.Succeeded()) {
    WriteFileAtomically(folder / "calls.txt", result.out);
    // The runner resets the library's variables for each core, so none of them may be made read-only. compiler-rt has
    // the conversions of 16-bit floats.
    Arguments link = {front_end.command[0], "-shared", "--rtlib=compiler-rt", "-nostdlib++", "-nostartfiles"};
    Append(link, LinkerFlags());
    result = RunStep(link, {"-Wl,-z,norelro", folder / "kernel.o", "-lm", "-o", folder / "kernel.so"});
  }
  fs::remove(folder / "kernel.bc");
  fs::remove(folder / "kernel.o");
  if (!result.termination.Succeeded()) {
    throw HarnessError("it could not be made into a library: " + ReadCompilerErrors(result.err)[0].ToString());
  }
  WriteRecord(folder / "record", ProductHash(folder / "kernel.so"));
}

bool HasKernelSource(const fs::path& operator_folder) {
  std::error_code no_folder;
  return std::ranges::any_of(
      fs::recursive_directory_iterator(operator_folder / "op_kernel", no_folder),
      [](const fs::path& file) { return file.extension() == ".cpp" || file.extension() == ".cc"; });
}

bool IsFormatDefinition(const std::string& definition) { return definition.starts_with("FORMAT_"); }

KernelVariant WithoutFormats(KernelVariant variant) {
  std::erase_if(variant.definitions, IsFormatDefinition);
  return variant;
}

// A name may also be pasted together, as in `FORMAT_##name`.
bool MentionsFormatMacro(const Paths& files, const KernelVariant& variant) {
  std::vector<std::string> names = {"FORMAT_#", "FORMAT_ #"};
  for (const std::string& definition : variant.definitions) {
    if (IsFormatDefinition(definition)) names.push_back(definition.substr(0, definition.find('=')));
  }
  return std::ranges::any_of(files, [&](const fs::path& file) {
    if (!fs::is_regular_file(file)) return false;
    const std::string text = ReadFile(file);
    return std::ranges::any_of(names, [&](const std::string& name) { return text.find(name) != std::string::npos; });
  });
}

bool MakesAnyCall(const fs::path& folder, const std::vector<std::string_view>& calls) {
  const std::string made = ReadFile(folder / "calls.txt");
  return std::ranges::any_of(calls, [&](std::string_view call) { return made.find(call) != std::string::npos; });
}

bool AnyIsOutsideSdk(const std::set<fs::path>& files, const FrontEnd& front_end) {
  return std::ranges::any_of(files, [&](const fs::path& file) {
    return !front_end.sdk || (!IsUnder(file, *front_end.sdk / "include") && !IsUnder(file, *front_end.sdk / "impl"));
  });
}

}  // namespace

std::string WhyKernelIsNotCovered(const KernelSource& source) {
  if (!source.direct && !HasKernelSource(source.folder)) return "the operator has no source file in op_kernel";
  if (!IsModelledArchitecture(source.npu_arch)) {
    return "only the 910B, the 910_93, the 950, the 310P and the 310B are modelled; choose one "
           "with --profile";
  }
  return source.signature.has_op_def ? "" : "the operator has no OpDef to give its arguments their names and types";
}

void PrepareForKernels(const Paths& with, uint64_t npu_arch) {
  if (!IsModelledArchitecture(npu_arch)) return;
  try {
    PrepareFrontEnd(FindKernelSdk(with), {.npu_arch = npu_arch});
  } catch (const std::runtime_error&) {
    return;  // Every variant then fails in the same way, and is skipped with the reason.
  }
}

KernelBuilder::KernelBuilder(KernelSource source)
    : source_(std::move(source)),
      why_not_covered_(WhyKernelIsNotCovered(source_)),
      headers_(TreesOf(source_), source_.npu_arch) {
  const Paths entries = EntryFiles(source_.folder, source_.signature, source_.npu_arch);
  if (entries.size() == 1) entry_file_ = entries[0];
  if (!source_.direct) return;
  for (const auto& [file, view] : source_.direct->views) patches_.Replace(file, view);
}

void KernelBuilder::BuildCommonPart() const { PrepareForKernels(source_.with, source_.npu_arch); }

const BuiltKernel* KernelBuilder::Find(const KernelVariant& variant) const {
  const std::lock_guard lock(mutex_);
  auto found = built_.find(WithoutFormats(variant));
  if (found == built_.end()) found = built_.find(variant);
  return found == built_.end() ? nullptr : &found->second;
}

const BuiltKernel& KernelBuilder::Build(const KernelVariant& variant) {
  if (const BuiltKernel* known = Find(variant)) return *known;
  BuiltKernel built;
  try {
    if (!why_not_covered_.empty()) {
      built = {.why_skipped = why_not_covered_, .not_covered = true};
    } else if (EntryFileOf(variant).empty()) {
      built.why_skipped = "op_kernel has source files, but not exactly one that is named after the operator";
    } else {
      built = RecallOrBuild(variant);
    }
  } catch (const HarnessError& error) {
    built.why_skipped = std::string("it could not be built: ") + error.what();
  }
  const KernelVariant filed_under = built.uses_formats ? variant : WithoutFormats(variant);
  const std::lock_guard lock(mutex_);
  return built_.try_emplace(filed_under, std::move(built)).first->second;
}

BuiltKernel KernelBuilder::RecallOrBuild(const KernelVariant& variant) {
  KnownVariant known(source_, variant);
  if (std::optional<BuiltKernel> recalled = known.Recall()) return *recalled;
  BuiltKernel built;
  try {
    built = BuildAnew(variant, known);
  } catch (const KernelNotCovered& other_kind) {
    built = {.why_skipped = other_kind.what(), .not_covered = true};
  } catch (const KernelSkipped& skipped) {
    built.why_skipped = skipped.what();
  }
  known.Remember(built);
  return built;
}

const FrontEnd& KernelBuilder::FrontEndFor(const KernelVariant& variant, bool for_cube, device::CoreMix mix) const {
  FrontEndChoice choice{.npu_arch = source_.npu_arch, .for_cube = for_cube};
  if (mix == device::CoreMix{1, 1}) choice.definitions.emplace_back("__MIX_CORE_AIC_RATION__=1");
  for (const std::string& definition : Definitions(FlagsOfDirectSource(source_, variant.source))) {
    if (definition.starts_with("ENABLE_CV_COMM_VIA_SSBUF")) choice.definitions.push_back(definition);
  }
  return PrepareFrontEnd(FindKernelSdk(source_.with), choice);
}

KernelBuilder::Side KernelBuilder::SurveySide(KernelVariant variant, bool for_cube, device::CoreMix mix,
                                              KnownVariant& known) {
  const FrontEnd& front_end = FrontEndFor(variant, for_cube, mix);
  if (mix.IsMixed()) variant.definitions.emplace_back("__MIX_CORE_MACRO__=1");
  std::string preprocessed = Preprocess(front_end, variant);
  Paths files_read = FilesOfMarkers(preprocessed);
  known.NoteInputs(files_read);
  KernelSurvey survey = source_.direct
                            ? SurveyDirectKernel(preprocessed, variant.entry)
                            : SurveyKernel(preprocessed, variant.key,
                                           {source_.signature.type, entry_file_.stem(), source_.folder.filename()});
  return {front_end, std::move(variant), std::move(preprocessed), std::move(files_read), std::move(survey)};
}

fs::path KernelBuilder::BuildSide(const Side& side) {
  const std::string before = TextBeforeKernel(source_, side.survey, side.variant.key, side.front_end.tiling_structs);
  const std::string after = TextAfterKernel(side.survey);

  // Line markers name the folder of the headers that were provided, which changes as more are.
  std::string text =
      side.front_end.id + FileStamp(LoweringProgram().replace_filename("libtilecheck_lowering.so")) + before + after;
  const std::string cache = CacheFolder();
  for (const auto line : std::views::split(side.preprocessed, '\n')) {
    const std::string_view content(line.data(), line.size());
    if (!content.starts_with("# ") || content.find(cache) == std::string_view::npos) text.append(content) += '\n';
  }
  fs::path folder = CacheFolder() / "kernels" / ContentHash(text);
  UseCacheEntry(folder);
  const FolderLock lock(folder);
  if (ReadRecord(folder / "record") != ProductHash(folder / "kernel.so") || !fs::exists(folder / "calls.txt")) {
    WriteFileAtomically(folder / "before.h", before);
    WriteFileAtomically(folder / "after.cc", after);
    Compile(side.front_end, side.variant, folder);
    LowerAndLink(side.front_end, folder);
  }
  return folder;
}

device::CoreMix KernelBuilder::MixOfInstructions(const KernelVariant& variant, KnownVariant& known) {
  if (!MakesAnyCall(BuildSide(SurveySide(variant, true, kDefaultMix, known)), {"tilecheck_cube_multiply"})) return {};
  const bool uses_vector_cores = MakesAnyCall(BuildSide(SurveySide(variant, false, kDefaultMix, known)),
                                              {"tilecheck_vector\n", "tilecheck_copy\n", "tilecheck_store_register"});
  return uses_vector_cores ? kDefaultMix : device::CoreMix{1, 0};
}

// For a kernel that declares no task type, CANN compiles the first key for both kinds of core, and launches every key
// on the kinds that got any instruction. A kernel that never names a call of the cube unit is spared that.
device::CoreMix KernelBuilder::ChooseMix(const Side& side, KnownVariant& known) {
  const bool may_use_cube =
      side.survey.mix ? side.survey.mix->cubes != 0 : AnyIsOutsideSdk(side.survey.files_naming_cube, side.front_end);
  if (!may_use_cube) return {};
  if (!HasModelledCube(source_.npu_arch))
    throw KernelNotCovered("it uses the cube unit, which is modelled only for the 910B, the 910_93 and the 950");
  if (side.survey.mix) return *side.survey.mix;
  const device::CoreMix own = MixOfInstructions(side.variant, known);
  if (own.IsMixed() || side.survey.first_key.value_or(side.variant.key) == side.variant.key) return own;
  KernelVariant first = side.variant;
  first.key = *side.survey.first_key;
  return MixOfInstructions(first, known).IsMixed() ? kDefaultMix : own;
}

BuiltKernel KernelBuilder::BuildAnew(const KernelVariant& variant, KnownVariant& known) {
  if (variant.has_threads)
    throw KernelNotCovered("it is launched with a count of threads, and such SIMT kernels are not modelled");
  const Side side = SurveySide(variant, false, {}, known);
  BuiltKernel built{.entry_location = side.survey.entry_location,
                    .parameter_count = side.survey.parameter_count,
                    .uses_formats = MentionsFormatMacro(side.files_read, variant)};
  try {
    built.mix = ChooseMix(side, known);
    if (built.mix.vectors != 0) {
      built.vector_library =
          BuildSide(built.mix.IsMixed() ? SurveySide(variant, false, built.mix, known) : side) / "kernel.so";
    }
    if (built.mix.cubes != 0) built.cube_library = BuildSide(SurveySide(variant, true, built.mix, known)) / "kernel.so";
  } catch (const KernelSkipped&) {
    if (!AnyIsOutsideSdk(side.survey.files_naming_hccl, side.front_end)) throw;
    throw KernelNotCovered("it calls HCCL, and the other ranks are not modelled");
  }
  return built;
}

Arguments KernelBuilder::CommandFor(const FrontEnd& front_end, const KernelVariant& variant) const {
  Arguments command = front_end.command;
  // It must be a literal, because kernels test it in #if.
  command.push_back(fmt::format("-DTILING_KEY_VAR={}UL", variant.key));
  for (const std::string& definition : variant.definitions) command.push_back("-D" + definition);
  const Arguments flags = FlagsOfDirectSource(source_, variant.source);
  for (const std::string& definition : Definitions(flags)) command.push_back("-D" + definition);
  for (const fs::path& folder : {EntryFileOf(variant).parent_path(), source_.folder / "op_kernel"}) {
    command.push_back("-I" + folder.string());
  }
  for (const fs::path& folder : IncludeFolders(flags)) command.push_back("-I" + folder.string());
  const std::lock_guard lock(mutex_);
  Append(command, headers_.Flags(CacheFolder()));
  Append(command, patches_.Flags(CacheFolder()));
  return command;
}

std::string KernelBuilder::Preprocess(const FrontEnd& front_end, const KernelVariant& variant) {
  for (;;) {
    const Arguments command = CommandFor(front_end, variant);
    Arguments step = front_end.survey;
    Append(step, {"-x", "c++", EntryFileOf(variant)});
    CommandResult result = RunStep(command, step);
    if (result.termination.Succeeded()) {
      const std::lock_guard lock(mutex_);
      if (result.out.find(kEndOfCoreAttribute) != std::string::npos &&
          patches_.BlankCoreAttributes(FilesOfMarkers(result.out)))
        continue;
      return std::move(result.out);
    }
    // A missing header ends the preprocessor, so it is the last error.
    const CompilerError error = ReadCompilerErrors(result.err).back();
    if (error.text.find("file not found") != std::string::npos) {
      const std::lock_guard lock(mutex_);
      headers_.Provide(error.Quoted(), error.file);
    }
    if (CommandFor(front_end, variant) == command) throw KernelSkipped(ExplainFailure(front_end, error));
  }
}

void KernelBuilder::Compile(const FrontEnd& front_end, const KernelVariant& variant, const fs::path& folder) {
  for (;;) {
    const Arguments command = CommandFor(front_end, variant);
    Arguments step = front_end.compile;
    Append(step, {"-include", folder / "before.h", "-include", EntryFileOf(variant), "-emit-llvm", "-c",
                  folder / "after.cc", "-o", folder / "kernel.bc"});
    const CommandResult result = RunStep(command, step);
    if (result.termination.Succeeded()) return;
    const std::vector<CompilerError> errors = ReadCompilerErrors(result.err);
    // An error with no place, such as a full disk, says nothing about the kernel.
    if (errors[0].file.empty())
      throw HarnessError("the compiler " + result.termination.ToString() + ": " + errors[0].text);
    if (CommandFor(front_end, variant) != command) continue;  // Another thread has mended something meanwhile.
    if (const std::lock_guard lock(mutex_); patches_.Mend(errors)) continue;
    // A template that is parsed late sees the names that are declared after it, which the device's compiler does not.
    if (errors[0].text.ends_with("is ambiguous")) {
      step.emplace_back("-fno-delayed-template-parsing");
      if (RunStep(command, step).termination.Succeeded()) return;
    }
    WriteFileAtomically(folder / "errors.txt", result.err);
    throw KernelSkipped(ExplainFailure(front_end, errors[0]) + ". All errors are in " +
                        (folder / "errors.txt").string());
  }
}

std::string KernelBuilder::ExplainFailure(const FrontEnd& front_end, const CompilerError& error) const {
  const std::lock_guard lock(mutex_);
  const std::vector<std::string> absent = headers_.Absent();
  std::string text = fmt::format("it does not compile ({})", error.ToString());
  if (!absent.empty()) text += fmt::format(", and it includes {}, which no --with tree has", fmt::join(absent, ", "));
  if (!front_end.sdk) {
    text +=
        ". The built-in AscendC core has only the common calls; for the rest, on the 910B, the 910_93 and the 950, "
        "give asc-devkit with --with";
  }
  return text;
}

}  // namespace tilecheck
