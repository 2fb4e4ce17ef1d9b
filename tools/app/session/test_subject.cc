#include "tools/app/session/test_subject.h"

#include <fmt/format.h>

#include "harness/model/names.h"

namespace tilecheck {

TestSubject::TestSubject(const RunSpec& spec, Backend& backend, const std::filesystem::path& project_folder)
    : files_(spec, project_folder), backend_(backend), programs_(files_, backend) {
  if (spec.no_kernel && spec.require_kernel) throw InputError("give --no-kernel or --require-kernel, not both");
  if (!spec.profile.empty()) chips_ = ChooseChips(files_);
}

std::string TestSubject::Type() const { return adopted_type_.empty() ? files_.Type() : adopted_type_; }

void TestSubject::AdoptType(const CaseFile& file) {
  if (file.op.empty() || !Spec().op_type.empty()) return;
  const std::vector<std::string>& types = Folder().op_types;
  const std::string* known = FindType(types, file.op);
  if (known == nullptr && !types.empty()) {
    throw InputError(fmt::format("{}: op: {} in {}", file.path.string(), UnknownName("operator", file.op, types),
                                 Folder().path.string()));
  }
  adopted_type_ = known != nullptr ? *known : file.op;
}

const ChipChoice& TestSubject::Chips() const {
  if (!chips_) chips_ = ChooseChips(files_);
  return *chips_;
}

Instance& TestSubject::Open(const PlatformProfile& profile, Flavour flavour) {
  return programs_.Open(Type(), profile, flavour);
}

RunSpec TestSubject::SpecWithType() const {
  RunSpec spec = Spec();
  spec.op_type = Type();
  return spec;
}

}  // namespace tilecheck
