#include "harness/isolation/descriptor.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "harness/model/error.h"

namespace tilecheck {

Descriptor::Descriptor(int result, const char* what) : value_(result) {
  if (result < 0) throw HarnessError(std::string(what) + ": " + std::strerror(errno));
}

Descriptor Descriptor::MemoryFile() { return {memfd_create("tilecheck", MFD_CLOEXEC), "memfd_create"}; }

std::pair<Descriptor, Descriptor> Descriptor::SocketPair() {
  int ends[2] = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  return {Descriptor(ends[0], "socketpair"), Descriptor(ends[1], "socketpair")};
}

void Descriptor::Close() {
  if (value_ >= 0) close(std::exchange(value_, -1));
}

std::string Descriptor::Contents() const {
  std::string contents;
  char block[1 << 16];
  for (ssize_t got = 0; (got = pread(value_, block, sizeof block, static_cast<off_t>(contents.size()))) > 0;) {
    contents.append(block, static_cast<size_t>(got));
  }
  return contents;
}

}  // namespace tilecheck
