#include "harness/isolation/subprocess.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "harness/isolation/descriptor.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

std::vector<char*> Pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> MergedEnvironment(const Command& command) {
  const std::vector<std::string>& extra = command.environment;
  std::vector<std::string> merged = extra;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (command.inherited && std::ranges::count(*command.inherited, name.substr(0, name.size() - 1)) == 0) continue;
    if (std::ranges::none_of(extra, [&](const std::string& own) { return own.starts_with(name); }))
      merged.emplace_back(*entry);
  }
  return merged;
}

}  // namespace

pid_t Spawn(const Command& command, const std::vector<int>& descriptors) {
  const std::vector<std::string> environment = MergedEnvironment(command);
  const std::vector<char*> argv = Pointers(command.arguments);
  const std::vector<char*> envp = Pointers(environment);
  const Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
  std::vector<int> sources = descriptors;
  const auto first_free = static_cast<int>(sources.size());
  auto [failure_out, failure_in] = Descriptor::SocketPair();
  ChildProcess child([&] {
    // Our own program ignores these in order to see a failed write, and ignoring is inherited.
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_DFL);
    // Move every source out of the way first: a source's number may be another's target.
    const int failure = fcntl(failure_in.Get(), F_DUPFD_CLOEXEC, first_free);
    for (int& source : sources) source = fcntl(source < 0 ? null.Get() : source, F_DUPFD_CLOEXEC, first_free);
    for (int target = 0; target < first_free; ++target) dup2(sources[static_cast<size_t>(target)], target);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) execvpe(argv[0], argv.data(), envp.data());
    const int error = errno;
    return write(failure, &error, sizeof error) > 0 ? 127 : 126;
  });
  failure_in.Close();
  if (int error = 0; read(failure_out.Get(), &error, sizeof error) > 0)
    throw HarnessError(fmt::format("cannot start {}: {}", argv[0], std::strerror(error)));
  return child.Release();
}

CommandResult RunCommand(const Command& command, std::optional<std::chrono::milliseconds> timeout) {
  const Descriptor out = Descriptor::MemoryFile();
  const Descriptor err = Descriptor::MemoryFile();
  ChildProcess child(Spawn(command, {-1, out.Get(), err.Get()}));
  const bool timed_out = timeout && !child.EndsWithin(*timeout);
  Termination termination = timed_out ? child.Kill() : child.Wait();
  termination.timed_out = timed_out;
  return {termination, out.Contents(), err.Contents()};
}

std::string ShellQuote(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 || std::strchr("-_./=:,+@", c) != nullptr;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace tilecheck
