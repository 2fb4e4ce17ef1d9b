#include "harness/isolation/protocol.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace tilecheck {
namespace {

template <class Byte, class Transfer>
bool TransferAll(Byte* data, size_t size, Transfer transfer) {
  while (size > 0) {
    const ssize_t done = transfer(data, size);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    data += done;
    size -= static_cast<size_t>(done);
  }
  return true;
}

}  // namespace

bool SendMessage(int socket, std::string_view message) {
  const auto size = static_cast<uint32_t>(message.size());
  std::string framed(reinterpret_cast<const char*>(&size), sizeof size);
  framed += message;
  return TransferAll(framed.data(), framed.size(),
                     [&](const char* data, size_t left) { return send(socket, data, left, MSG_NOSIGNAL); });
}

std::optional<std::string> ReceiveMessage(int socket) {
  const auto receive = [&](char* data, size_t left) { return recv(socket, data, left, 0); };
  uint32_t size = 0;
  if (!TransferAll(reinterpret_cast<char*>(&size), sizeof size, receive)) return std::nullopt;
  std::string message(size, '\0');
  if (!TransferAll(message.data(), message.size(), receive)) return std::nullopt;
  return message;
}

bool AwaitMessage(int socket, std::chrono::milliseconds patience) {
  pollfd wanted{.fd = socket, .events = POLLIN, .revents = 0};
  return TEMP_FAILURE_RETRY(poll(&wanted, 1, static_cast<int>(std::min<int64_t>(patience.count(), INT_MAX)))) != 0;
}

}  // namespace tilecheck
