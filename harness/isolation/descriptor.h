// File descriptors with one owner.
#pragma once

#include <string>
#include <utility>

namespace tilecheck {

class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a system call. Throws HarnessError, naming `what`, if the call failed.
  Descriptor(int result, const char* what);
  Descriptor(Descriptor&& other) noexcept : value_(std::exchange(other.value_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Descriptor() { Close(); }

  /// A file in memory, to collect a child's output.
  static Descriptor MemoryFile();
  /// The two ends of a connection.
  static std::pair<Descriptor, Descriptor> SocketPair();

  int Get() const { return value_; }
  void Close();

  /// All that a MemoryFile holds.
  std::string Contents() const;

 private:
  int value_ = -1;
};

}  // namespace tilecheck
