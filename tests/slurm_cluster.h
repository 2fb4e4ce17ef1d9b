// A real Slurm cluster of one node, with all its state in a temporary folder and its ports on loopback.
#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "harness/isolation/descriptor.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "harness/testing/test_files.h"

namespace tilecheck {

/// False if `holds` is still false after two minutes.
template <class Condition>
bool Eventually(Condition&& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return true;
}

/// While it lives, SLURM_CONF sends Slurm's commands to it.
class SlurmCluster {
 public:
  /// Slurm binds the address of the host's name, or else every address.
  static bool CanStayOnLoopback() {
    const hostent* host = gethostbyname(HostName().c_str());
    return host != nullptr && host->h_addr_list[0][0] == 127;
  }

  explicit SlurmCluster(int max_array_size) {
    namespace fs = std::filesystem;
    const std::string home = state_.Path();
    fs::permissions(home, static_cast<fs::perms>(0755));
    const auto [controller_port, node_port] = FreePorts();
    const std::string configuration = fmt::format(
        "ClusterName=test\nSlurmctldHost={0}({0})\nSlurmctldPort={1}\nSlurmdPort={2}\nSlurmUser={3}\nSlurmdUser={3}\n"
        "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nAuthInfo=socket={4}/munge.socket\n"
        "StateSaveLocation={4}\nSlurmdSpoolDir={4}/spool\nSlurmctldPidFile={4}/slurmctld.pid\n"
        "SlurmdPidFile={4}/slurmd.pid\nSlurmctldLogFile={4}/slurmctld.log\nSlurmdLogFile={4}/slurmd.log\n"
        "ProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nMpiDefault=none\nMailProg=/bin/true\n"
        "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nSlurmdParameters=config_overrides\n"
        "SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0\nMaxArraySize={5}\n"
        "ReturnToService=2\nNodeName={0} CPUs=4\nPartitionName=main Nodes={0} Default=YES State=UP\n"
        "PartitionName=cpu Nodes={0} State=UP\n",
        HostName(), controller_port, node_port, getpwuid(geteuid())->pw_name, home, max_array_size);
    setenv("SLURM_CONF", state_.Write("slurm.conf", configuration).c_str(), 1);
    RunCommand({{"/usr/sbin/mungekey", "--create", "--keyfile=" + home + "/munge.key"}});
    Start({"/usr/sbin/munged", "--foreground", "--key-file=" + home + "/munge.key",
           "--socket=" + home + "/munge.socket", "--pid-file=" + home + "/munge.pid",
           "--seed-file=" + home + "/munge.seed"});
    Eventually([&] { return fs::exists(home + "/munge.socket"); });
    Start({"/usr/sbin/slurmctld", "-D"});
    Eventually([&] { return !Addresses().empty(); });
    Start({"/usr/sbin/slurmd", "-D"});
  }

  SlurmCluster(const SlurmCluster&) = delete;
  SlurmCluster& operator=(const SlurmCluster&) = delete;

  ~SlurmCluster() {
    if (!Jobs().empty()) RunCommand({{"scancel", "--me"}});
    Eventually([] { return Jobs().empty(); });
    for (const pid_t daemon : daemons_) kill(daemon, SIGKILL);
    for (const pid_t daemon : daemons_) WaitFor(daemon);
    unsetenv("SLURM_CONF");
  }

  bool IsReady() const {
    return Eventually([] { return RunCommand({{"sinfo", "--noheader", "--format=%T"}}).out == "idle\n"; });
  }

  /// One line for each array task in the queue, in this format of `squeue`.
  static std::vector<std::string> Jobs(const std::string& format = "%i", const std::string& states = "PD,R,CG") {
    return Split(RunCommand({{"squeue", "--noheader", "--array", "--states=" + states, "--format=" + format}}).out,
                 '\n');
  }

  /// Where the daemons listen.
  std::vector<std::string> Addresses() const {
    std::vector<std::string> addresses;
    for (const std::string& line : Split(RunCommand({{"ss", "-Hltnp"}}).out, '\n')) {
      for (const pid_t daemon : daemons_) {
        if (line.find(fmt::format("pid={},", daemon)) != std::string::npos) addresses.push_back(Split(line, ' ')[3]);
      }
    }
    return addresses;
  }

  std::string Log() const { return log_.Contents(); }

 private:
  static std::string HostName() {
    char name[256] = {};
    gethostname(name, sizeof name - 1);
    return Split(name, '.')[0];
  }

  static std::array<int, 2> FreePorts() {
    std::array<Descriptor, 2> sockets;
    std::array<int, 2> ports{};
    for (size_t i = 0; i < ports.size(); ++i) {
      sockets[i] = Descriptor(socket(AF_INET, SOCK_STREAM, 0), "socket");
      sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
      socklen_t size = sizeof address;
      EXPECT_EQ(bind(sockets[i].Get(), reinterpret_cast<sockaddr*>(&address), size), 0);
      getsockname(sockets[i].Get(), reinterpret_cast<sockaddr*>(&address), &size);
      ports[i] = ntohs(address.sin_port);
    }
    return ports;
  }

  void Start(const std::vector<std::string>& daemon) {
    daemons_.push_back(Spawn({daemon}, {-1, log_.Get(), log_.Get()}));
  }

  ScratchFolder state_;
  Descriptor log_ = Descriptor::MemoryFile();
  std::vector<pid_t> daemons_;
};

}  // namespace tilecheck
