#include "fakers/host/direct/direct_call.h"

#include <fmt/format.h>

#include "fakers/host/direct/refusal.h"

namespace tilecheck::direct {
namespace {

constexpr int kErrorLevel = 3;

// It is no std::exception, so that the program's own handlers let it through.
struct EndOfProgram {};

}  // namespace

ge::graphStatus RunDirectCall(gert::TilingContext& context, CallerKind caller, CallSite site,
                              const std::function<void()>& call) {
  const auto reject = [](CallSite at, const char* reason) {
    probe::Log(kErrorLevel, at.file, at.line, "%s", reason);
    return ge::GRAPH_FAILED;
  };
  const auto conclude = [&] {
    if (FinishLaunches(context)) return ge::GRAPH_SUCCESS;
    // A program has no other case, so to reject this one would be to pass with nothing tested.
    if (caller == CallerKind::kProgram)
      probe::Unsupported("a program that ends before any launch, as for a data file that it lacks");
    return reject(site, "it returns without launching a kernel");
  };
  BeginLaunches(caller);
  try {
    call();
  } catch (const EndOfProgram&) {
    return conclude();
  } catch (const Refusal& refusal) {
    return reject(refusal.File() != nullptr ? CallSite{refusal.File(), refusal.Line()} : site, refusal.what());
  } catch (const HostFault&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return reject(site, error.what());
  }
  return conclude();
}

void StopAtUnknownContents(const Allocation& allocation) {
  if (CurrentCaller() == CallerKind::kProgram) throw EndOfProgram();
  if (allocation.facts.origin == DirectBuffer::Origin::kInput &&
      !(allocation.was_launched_on && allocation.facts.may_be_changed)) {
    throw Refusal(fmt::format("it reads the contents of {}, which the case does not give", allocation.facts.name));
  }
  probe::Unsupported("reading on the host what the device has computed");
}

void RequireInside(const DevicePlace& place, uint64_t bytes) {
  if (place.allocation->Holds(place.offset, bytes)) return;
  throw HostFault(fmt::format("a copy of {} bytes at offset {} leaves its {} bytes of device memory", bytes,
                              place.offset, place.allocation->facts.bytes));
}

}  // namespace tilecheck::direct
