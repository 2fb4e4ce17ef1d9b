// Reads an OpDef into our model.
#pragma once

#include <string>

#include "fakers/host/op_def/op_def.h"
#include "fakers/host/registry/registrations.h"
#include "harness/model/signature.h"

namespace tilecheck {

class OpDefReader {
 public:
  /// The definition on one chip family, with its lists multiplied out into columns. A family that the definition does
  /// not name gets the part that all share. Lists of unequal length give no columns, as in CANN.
  static OpSignature Signature(const ops::OpDef& definition, const std::string& family);

  /// Gives `registration` the definition's functions where it has none.
  static void AddFunctions(const ops::OpDef& definition, Registration& registration);

  /// Whether the operator asks to be tiled and launched even when all its outputs are empty.
  static bool LaunchesWhenEmpty(const ops::OpDef& definition) { return definition.ai_core_.launches_when_empty_; }

  /// Adds a chip, unless the definition names it already.
  static void AddChip(ops::OpDef& definition, const std::string& chip, const ops::OpAICoreConfig& config);

 private:
  using Ports = std::vector<ops::OpParamDef>;
  using Choices = ops::OpParamDef::Choices;

  static void Override(const std::list<ops::OpParamDef>& overrides, Ports& ports);
  static std::vector<PortSpec> Specs(Ports ports);
};

}  // namespace tilecheck
