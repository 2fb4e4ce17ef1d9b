#include "harness/contract/contract.h"

#include <fmt/format.h>

#include "harness/files/json.h"
#include "harness/files/text_file.h"

namespace tilecheck {

Contract ParseContract(std::string text, std::string source) {
  constexpr size_t kMaxForms = 64;
  if (text.size() > kMaxContractBytes) {
    throw InputError(fmt::format("{}: a contract may have at most {} MiB", source, kMaxContractBytes >> 20));
  }
  const Json json = ParseJson(text, source);
  const JsonNode root(json, source);
  root.Version(kContractVersion);
  root.AllowOnly({"version", "op", "draft", "calls", "comment", "$schema"});
  const JsonNode calls = root.At("calls");
  const size_t forms = calls.Items().size();
  if (forms == 0) calls.Fail("the list is empty, so no call would be legal");
  if (forms > kMaxForms) calls.Fail(fmt::format("has {} forms, and the limit is {}", forms, kMaxForms));

  Contract contract{.source = std::move(source), .text = std::move(text)};
  if (const auto op = root.Find("op")) contract.op = op->String();
  if (const auto draft = root.Find("draft")) contract.draft = draft->Bool();
  return contract;
}

Contract ReadContract(const std::filesystem::path& path) { return ParseContract(ReadFile(path), path.string()); }

}  // namespace tilecheck
