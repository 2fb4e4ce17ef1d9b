// The module is a graph with an edge from each value to those that are computed from it, through arguments and results
// of calls too. What steers is all that can reach a steering use, and a flow is a connected part of
// what lies on the paths from loads to stores.
// Values are not followed through memory. An integer that is stored in a variable is taken to steer, and a float is
// not. A branch steers unless it only chooses between quiet code, and then the values that it chooses depend on it.
#include "tools/build/lowering/value_flow.h"

#include "fakers/device/machine/calls.h"
#include "tools/build/lowering/quiet_code.h"

namespace tilecheck::lowering {
namespace {

using Edges = std::unordered_map<Value, Values>;

std::unordered_set<Value> ReachableFrom(Values pending, const Edges& edges) {
  std::unordered_set<Value> reached(pending.begin(), pending.end());
  while (!pending.empty()) {
    const auto next = edges.find(pending.back());
    pending.pop_back();
    if (next == edges.end()) continue;
    for (Value value : next->second) {
      if (reached.insert(value).second) pending.push_back(value);
    }
  }
  return reached;
}

struct FlowGraph {
  Edges forward;
  Edges backward;
  Values steering_uses;
  Values loads;
  Values stored;
  Values branches;

  void Connect(Value from, Value to) {
    // A function stands for its result. No other constant carries anything that was loaded.
    if (LLVMIsAConstant(from) != nullptr && LLVMIsAFunction(from) == nullptr) return;
    forward[from].push_back(to);
    backward[to].push_back(from);
  }

  void AddCall(Value call) {
    Value callee = LLVMGetCalledValue(call);
    const bool is_direct = LLVMIsAFunction(callee) != nullptr;
    const bool has_body = is_direct && LLVMIsDeclaration(callee) == 0;
    if (is_direct && (NameOf(callee) == "tilecheck_scalar" || NameOf(callee) == "tilecheck_is_real")) return;
    const bool is_opaque =
        !is_direct || NameOf(callee).starts_with("tilecheck_") || NameOf(callee).starts_with("llvm.mem");
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); ++i) {
      Value argument = LLVMGetOperand(call, i);
      if (has_body && i < LLVMCountParams(callee)) {
        Connect(argument, LLVMGetParam(callee, i));
      } else if (is_opaque) {
        steering_uses.push_back(argument);
      } else {
        Connect(argument, call);
      }
    }
    if (has_body) Connect(callee, call);
  }

  void AddStore(Value store) {
    Value value = LLVMGetOperand(store, 0);
    Value pointer = LLVMGetOperand(store, 1);
    steering_uses.push_back(pointer);
    if (!PointsAtVariable(pointer)) stored.push_back(value);
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
    if (kind == LLVMPointerTypeKind || (kind == LLVMIntegerTypeKind && PointsAtVariable(pointer))) {
      steering_uses.push_back(value);
    }
  }

  void Add(Value instruction, Value function) {
    const int operands = LLVMGetNumOperands(instruction);
    switch (LLVMGetInstructionOpcode(instruction)) {
      case LLVMCall: return AddCall(instruction);
      case LLVMStore: return AddStore(instruction);
      case LLVMLoad:
        if (!PointsAtVariable(LLVMGetOperand(instruction, 0))) loads.push_back(instruction);
        return steering_uses.push_back(LLVMGetOperand(instruction, 0));
      case LLVMBr:
      case LLVMSwitch:
        if (LLVMGetNumSuccessors(instruction) > 1) branches.push_back(instruction);
        return;
      case LLVMRet:
        if (operands != 0) Connect(LLVMGetOperand(instruction, 0), function);
        return;
      case LLVMUDiv:
      case LLVMSDiv:
      case LLVMURem:
      case LLVMSRem: steering_uses.push_back(LLVMGetOperand(instruction, 1)); [[fallthrough]];
      default:
        for (int i = 0; i < operands; ++i) Connect(LLVMGetOperand(instruction, static_cast<unsigned>(i)), instruction);
    }
  }

  // Only the branches that depend on a load matter, and a quiet one can make more of them do so.
  void AddBranches() {
    QuietCode quiet;
    std::unordered_map<Value, ControlFlow> functions;
    for (bool found = true; found;) {
      const std::unordered_set<Value> loaded = ReachableFrom(loads, forward);
      found = 0 != std::erase_if(branches, [&](Value branch) {
                Value condition = LLVMGetOperand(branch, 0);
                if (!loaded.contains(condition)) return false;
                Block block = LLVMGetInstructionParent(branch);
                Value function = LLVMGetBasicBlockParent(block);
                AddBranch(condition, functions.try_emplace(function, function).first->second.ArmsOf(block), quiet);
                return true;
              });
    }
  }

  // What the arms choose for their own use does not depend on the branch that led into them.
  void AddBranch(Value condition, const std::optional<BranchArms>& arms, QuietCode& quiet) {
    if (!arms || !quiet.Holds(arms->blocks)) return steering_uses.push_back(condition);
    for (Value phi : PhisOf(arms->join)) Connect(condition, phi);
    for (Block block : arms->blocks) {
      for (Value instruction : InstructionsOf(block)) {
        for (Value user : UsersOf(instruction)) {
          if (!arms->blocks.contains(LLVMGetInstructionParent(user))) Connect(condition, user);
        }
      }
    }
  }
};

}  // namespace

ValueFlow::ValueFlow(LLVMModuleRef module) {
  FlowGraph graph;
  for (Value function : DefinedFunctions(module)) {
    for (Value instruction : InstructionsOf(function)) graph.Add(instruction, function);
  }
  graph.AddBranches();
  steering_ = ReachableFrom(graph.steering_uses, graph.backward);

  loaded_ = ReachableFrom(graph.loads, graph.forward);
  const std::unordered_set<Value> stored = ReachableFrom(graph.stored, graph.backward);
  Edges paths;
  for (const auto& [from, users] : graph.forward) {
    for (Value to : users) {
      if (!loaded_.contains(from) || !stored.contains(to)) continue;
      paths[from].push_back(to);
      paths[to].push_back(from);
    }
  }
  // Two flows that share a number only make the model more cautious.
  uint32_t count = 0;
  for (Value load : graph.loads) {
    if (!stored.contains(load) || flows_.contains(load)) continue;
    const uint32_t flow = 1 + count++ % (device::kFlowCount - 1);
    for (Value value : ReachableFrom({load}, paths)) flows_[value] = flow;
  }
}

uint32_t ValueFlow::FlowOf(Value value) const {
  const auto found = flows_.find(value);
  return found == flows_.end() ? 0 : found->second;
}

}  // namespace tilecheck::lowering
