// The search goes up from the kernels: to the functions that launch one, to their callers, and so on, until it meets a
// binding or a `main`. It starts in the kernels' own folder, and takes in the folder above as long as it finds nothing.
#include "tools/build/host/direct_operators.h"

#include <algorithm>

#include "tools/build/host/test_support.h"
#include "tools/build/slicing/bindings.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

Paths CodeFilesUnder(const fs::path& folder, SourceLibrary& library) {
  Paths files;
  for (const auto& [name, namesakes] : library.Tree(folder).by_name)
    files.insert(files.end(), namesakes.begin(), namesakes.end());
  std::ranges::sort(files);
  return files;
}

Paths OwnCodeFiles(const fs::path& folder, SourceLibrary& library) {
  Paths files;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (IsCodeName(entry.path()) && entry.is_regular_file(unreadable)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  for (const char* part : {"op_host", "op_kernel"})
    std::ranges::copy(CodeFilesUnder(folder / part, library), std::back_inserter(files));
  return files;
}

bool IsFunctionOfTensors(const Declaration& declaration) {
  if (!declaration.parameters || !declaration.body || declaration.words[0] == "template") return false;
  const WordSpan head = declaration.words.first(*declaration.body).subspan(*declaration.parameters);
  return declaration.owner.empty() && std::ranges::count(head, "Tensor") != 0;
}

class CallerSearch {
 public:
  CallerSearch(const Paths& own_files, SourceLibrary& library) : own_files_(own_files), library_(library) {
    for (const fs::path& file : own_files) text_.Add(file, library.Text(file));
    for (const auto& [file, source] : text_.Files()) {
      for (const Declaration* kernel : KernelsIn(source, text_)) kernels_.emplace(kernel->names[0]);
    }
  }

  bool HasKernels() const { return !kernels_.empty(); }

  std::vector<DirectOperator> Search(const Paths& files) {
    for (size_t known = SIZE_MAX; known != callers_.size();) {
      known = callers_.size();
      for (const fs::path& file : files) {
        if (MayLeadToLaunch(file)) AddCallersIn(file, text_.Add(file, library_.Text(file)));
      }
    }
    return Operators(files);
  }

  /// After a search that has found nothing: the folder's outermost functions of tensors that lead to a launch. A
  /// project may bind those through a macro of its own, or in another repository.
  std::vector<DirectOperator> UnboundFunctions() const {
    std::vector<std::pair<fs::path, const Declaration*>> functions;
    for (const auto& [file, source] : text_.Files()) {
      if (!IsOwn(file) || !IsSourceName(file)) continue;
      for (const Declaration& declaration : source.Declarations()) {
        if (leading_.contains(&declaration) && IsFunctionOfTensors(declaration))
          functions.emplace_back(file, &declaration);
      }
    }
    std::vector<DirectOperator> found;
    for (const auto& [file, function] : functions) {
      const std::string name(function->names[0]);
      const auto calls_it = [&](const auto& other) { return other.second != function && other.second->Mentions(name); };
      if (std::ranges::none_of(functions, calls_it))
        found.push_back({.type = TypeNameOf(name), .binding = name, .file = file});
    }
    return found;
  }

 private:
  bool IsOwn(const fs::path& file) const { return std::ranges::count(own_files_, file) != 0; }

  bool MayLeadToLaunch(const fs::path& file) {
    const auto is_in_file = [&](const std::string& name) { return library_.Contains(file, name); };
    return IsOwn(file) || std::ranges::any_of(kernels_, is_in_file) || std::ranges::any_of(callers_, is_in_file);
  }

  bool LeadsToLaunch(const Declaration& declaration, const fs::path& file, const NameSet& shadowed) const {
    const auto is_caller = [&](std::string_view word) { return callers_.contains(word) && !shadowed.contains(word); };
    if (std::ranges::any_of(declaration.words, is_caller) || LaunchesOneOf(kernels_, declaration.words)) return true;
    // A macro may put the kernel's name together.
    return IsOwn(file) && LaunchesOneOf(kernels_, ParsedSource(text_.Expand(declaration.words)).Words());
  }

  void AddCallersIn(const fs::path& file, const ParsedSource& source) {
    // Another operator's file may have a function of its own under a name that is a caller's here, such as `launch`.
    NameSet shadowed;
    for (const Declaration& declaration : source.Declarations()) {
      if (declaration.body && !leading_.contains(&declaration))
        shadowed.insert(declaration.names.begin(), declaration.names.end());
    }
    for (const Declaration& declaration : source.Declarations()) {
      if (!declaration.body || declaration.names.empty() || declaration.Mentions("__global__") ||
          leading_.contains(&declaration))
        continue;
      if (!LeadsToLaunch(declaration, file, shadowed)) continue;
      leading_.insert(&declaration);
      if (declaration.names[0] == "main") {
        if (IsOwn(file)) programs_.insert(file);
      } else {
        callers_.emplace(text_.IsClass(declaration.owner) ? declaration.owner : declaration.names[0]);
      }
    }
  }

  std::vector<DirectOperator> Operators(const Paths& files) {
    std::vector<DirectOperator> found;
    std::map<std::string, std::string> schemas;
    for (const fs::path& file : files) {
      if (!library_.Contains(file, "TORCH_LIBRARY") && !library_.Contains(file, "PYBIND11_MODULE")) continue;
      for (const TorchBinding& binding : TorchBindingsIn(text_.Add(file, library_.Text(file)))) {
        if (!binding.schema.empty()) schemas.try_emplace(binding.name, binding.schema);
        const auto is_caller = [&](std::string_view word) { return callers_.contains(word); };
        const bool is_known = std::ranges::count(found, binding.name, &DirectOperator::binding) != 0;
        if (is_known || !IsSourceName(file)) continue;
        if (std::ranges::any_of(binding.function, is_caller) || LaunchesOneOf(kernels_, binding.function)) {
          found.push_back({.type = TypeNameOf(binding.name), .binding = binding.name, .file = file});
        }
      }
    }
    for (DirectOperator& op : found) op.schema = schemas[op.binding];
    if (!found.empty()) return found;
    for (const fs::path& program : programs_) found.push_back({.file = program});
    return found;
  }

  const Paths& own_files_;
  SourceLibrary& library_;
  ProjectText text_;
  NameSet kernels_;
  NameSet callers_;
  std::set<const Declaration*> leading_;  ///< The declarations that lead to a launch.
  std::set<fs::path> programs_;
};

}  // namespace

// The macro around a launch may come from a header that is not read here, so any macro that is given a kernel counts.
bool LaunchesOneOf(const NameSet& kernels, WordSpan words) {
  bool has_launch = false;
  bool names_kernel = false;
  for (size_t i = 0; i < words.size(); ++i) {
    has_launch |= EndOfLaunchSettings(words, i).has_value();
    if (words[i].starts_with(kLauncherPrefix) && kernels.contains(words[i].substr(kLauncherPrefix.size()))) return true;
    if (!kernels.contains(words[i])) continue;
    names_kernel = true;
    const bool follows_macro = i >= 2 && words[i - 1] == "(" && IsNamedLikeAMacro(words[i - 2]);
    if (follows_macro && words[i - 2] != "TORCH_FN") return true;
  }
  return has_launch && names_kernel;
}

bool MayHoldKernels(const fs::path& folder, SourceLibrary& library) {
  return std::ranges::any_of(OwnCodeFiles(folder, library),
                             [&](const fs::path& file) { return library.Contains(file, "__global__"); });
}

std::vector<const Declaration*> KernelsIn(const ParsedSource& source, const ProjectText& text) {
  std::vector<const Declaration*> kernels;
  const auto add = [&](const Declaration& declaration) {
    if (declaration.kind == Declaration::Kind::kFunction && declaration.body && declaration.Mentions("__global__"))
      kernels.push_back(&declaration);
  };
  for (const Declaration& declaration : source.Declarations()) {
    add(declaration);
    if (declaration.kind == Declaration::Kind::kMacroCall)
      std::ranges::for_each(text.Expansion(declaration).Declarations(), add);
  }
  return kernels;
}

std::vector<DirectOperator> FindDirectOperators(const fs::path& folder, const fs::path& root, SourceLibrary& library) {
  if (!MayHoldKernels(folder, library)) return {};
  const Paths own_files = OwnCodeFiles(folder, library);
  CallerSearch search(own_files, library);
  if (!search.HasKernels()) return {};
  std::vector<DirectOperator> found = search.Search(own_files);
  for (fs::path above = folder; found.empty() && IsUnder(above, root) && above.has_relative_path();
       above = above.parent_path()) {
    Paths files = CodeFilesUnder(above, library);
    std::erase_if(files, [&](const fs::path& file) { return IsTestCode(Branch(file, folder)); });
    found = search.Search(files);
  }
  if (found.empty()) found = search.UnboundFunctions();
  for (DirectOperator& op : found) {
    if (op.binding.empty()) op.type = TypeNameOf((found.size() == 1 ? folder.filename() : op.file.stem()).native());
  }
  return found;
}

std::string TypeNameOf(std::string_view name) {
  std::string type;
  bool starts_word = true;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) type += static_cast<char>(starts_word ? std::toupper(c) : c);
    starts_word = std::isalnum(c) == 0;
  }
  return type.empty() || std::isdigit(static_cast<unsigned char>(type[0])) != 0 ? "Op" + type : type;
}

}  // namespace tilecheck
