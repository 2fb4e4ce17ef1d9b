// Decides which rejected changes of an accepted case are worth a climb.
//
// A *goal* is a choice that no accepted case has had in its mode, such as another layout. A rejected case that has one
// starts a long climb, which keeps that choice and goes on later where it left off. Many goals cannot be reached, so
// each is tried ever more rarely, and all together get a fixed share of the runs. Any other rejected case may get a
// short climb, which mends a size or two.
#pragma once

#include <map>
#include <unordered_set>

#include "fuzzers/generation/climb.h"
#include "fuzzers/generation/generator_context.h"

namespace tilecheck {

class SideClimbs {
 public:
  /// The climb that is under way, or null. Valid until the next call of Start or NoteAccepted.
  Climb* Current() { return current_ != nullptr && current_->CanGoOn() ? current_ : nullptr; }

  /// Counts a run towards the shares. `climb` is the one that it was a step of, or null.
  void CountRun(const Climb* climb);

  /// The choices of this case are no goals any more. If it was a step of the current climb, that one is over.
  void NoteAccepted(const Case& accepted, const Climb* climb);

  /// Returns the climb that is to keep the rejected case, or null. `place` is that of its rejection, and `is_new` says
  /// whether it reached new code.
  Climb* Start(GeneratorContext& context, const Case& rejected, const Case& parent, uint64_t place, bool is_new);

 private:
  Climb* StartLong(GeneratorContext& context, const Case& rejected, const Case& parent, uint64_t place);

  std::unordered_set<uint64_t> reached_;  // Goals.
  std::map<uint64_t, uint32_t> attempts_;
  std::map<uint64_t, Climb> unfinished_;
  Climb short_climb_;
  Climb* current_ = nullptr;
  uint64_t current_goal_ = 0;
  // What is left of the share for goals in attributes, and in inputs. A climb that has begun may overdraw it.
  double runs_for_attributes_ = 0;
  double runs_for_inputs_ = 0;
  double* current_budget_ = nullptr;
};

}  // namespace tilecheck
