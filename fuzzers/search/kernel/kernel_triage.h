// Takes what a search of the kernel suspects to the likeliest and smallest cases that show it.
#pragma once

#include <vector>

#include "fuzzers/search/kernel/kernel_search.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

struct KernelReproducer {
  Reproducer reproducer;
  size_t chip = 0;  ///< An index into the subject's. A sibling is named only if the search's own chip does not show it.
};

struct KernelTriage {
  std::vector<KernelReproducer> confirmed;
  size_t unconfirmed = 0;
};

/// `relations` are those that were learned by the end of the search, so the suspects are rated again.
KernelTriage TriageKernelSuspects(const KernelSubject& subject, const Relations& relations,
                                  const KernelSuspects& suspects);

}  // namespace tilecheck
