// The life of a worker program.
#pragma once

namespace tilecheck {

/// Answers the requests of harness/isolation/protocol.h until `tilecheck` hangs up. Returns the exit status.
int WorkerMain();

}  // namespace tilecheck
