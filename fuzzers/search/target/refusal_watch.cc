#include "fuzzers/search/target/refusal_watch.h"

#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

constexpr size_t kLongRowOfRejections = 32;

}  // namespace

RefusalWatch::RefusalWatch(bool caught_before)
    : rejections_per_check_(caught_before ? 1 : kLongRowOfRejections), calls_(1 + rejections_per_check_) {}

bool RefusalWatch::Observe(const std::string& encoded_case, bool accepted) {
  if (!accepted && count_ == 0) return false;
  if (accepted) count_ = 0;
  calls_[count_++] = encoded_case;
  return count_ > rejections_per_check_;
}

std::vector<Case> RefusalWatch::Check(Runner& runner) {
  const auto known_good = Decode<Case>(calls_[0]);
  runner.Run(known_good, Depth::kQuick, outcome_);
  std::vector<Case> calls;
  if (!outcome_.Accepted()) {
    for (size_t i = 0; i < count_; ++i) calls.push_back(Decode<Case>(calls_[i]));
    calls.push_back(known_good);
  }
  count_ = 1;
  return calls;
}

}  // namespace tilecheck
