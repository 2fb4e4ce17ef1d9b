#include "fakers/device/machine/messages.h"

#include <algorithm>
#include <cstring>

namespace tilecheck::device {

Messages::Messages(const Launch& launch, Journal& journal, CoreClocks& clocks, Rendezvous& rendezvous)
    : journal_(journal),
      clocks_(clocks),
      rendezvous_(rendezvous),
      system_bytes_(static_cast<int64_t>(SystemWorkspaceBytes(launch.npu_arch))),
      bytes_(static_cast<size_t>(StartOfSharedBuffer(launch.block_dim))),
      pollers_(launch.CoreCount()) {}

// A loop that reads a message for its own ends looks like polling too. So a wait also ends when no other core can go
// on, and the core then gets four times as many polls before the next.
void Messages::NotePoll(int64_t address, uint32_t site) {
  constexpr size_t kMostWordsWatched = 32;
  Poller& poller = pollers_[journal_.Core()];
  const auto has_news = [&poller] {
    return std::ranges::any_of(poller.reads, [](const PolledWord& word) { return word.line->version != word.version; });
  };
  const bool is_repeated = std::ranges::any_of(
      poller.reads, [&](const PolledWord& word) { return word.address == address && word.site == site; });
  if (is_repeated) {
    if (++poller.polls <= poller.patience) return;
    rendezvous_.AwaitNews(poller.polls, has_news);
    poller.patience = 4 * poller.polls;
    if (!has_news()) return;
    poller.reads.clear();
  }
  if (poller.reads.empty()) poller.polls = poller.patience = 0;
  if (poller.reads.size() == kMostWordsWatched) poller.reads.erase(poller.reads.begin());
  const Line& line = lines_[address / kLineBytes];
  poller.reads.push_back({address, site, &line, line.version});
}

void Messages::HearWriters(Span span) {
  Poller& poller = pollers_[journal_.Core()];
  for (auto entry = lines_.lower_bound(span.begin / kLineBytes);
       entry != lines_.end() && entry->first * kLineBytes < span.end; ++entry) {
    const Line& line = entry->second;
    if (line.version == 0 || line.signal.core == journal_.Core()) continue;
    if (poller.last_heard == &line && poller.last_heard_version == line.version) continue;
    poller.last_heard = &line;
    poller.last_heard_version = line.version;
    clocks_.Hear(journal_.Core(), line.signal);
  }
}

void Messages::Renew(Line& line, const Moment& signal) {
  line.signal = signal;
  ++line.version;
}

uint8_t* Messages::Write(Span span) {
  journal_.Charge(static_cast<uint64_t>(span.Size() / kLineBytes));
  is_unknown_.Assign(span, false);
  const Moment signal = clocks_.Signal(journal_.Core());
  for (int64_t line = span.begin / kLineBytes; line * kLineBytes < span.end; ++line) Renew(lines_[line], signal);
  return bytes_.At(span.begin);
}

void Messages::Fill(Span span, uint32_t word) {
  uint8_t* bytes = Write(span);
  for (int64_t offset = 0; offset < span.Size(); offset += sizeof word) {
    std::memcpy(bytes + offset, &word, std::min(sizeof word, static_cast<size_t>(span.Size() - offset)));
  }
}

// These can be whole tiles, so only the lines that some core may be watching are renewed.
void Messages::WriteUnknown(Span span) {
  is_unknown_.Assign(span, true);
  for (auto entry = lines_.lower_bound(span.begin / kLineBytes);
       entry != lines_.end() && entry->first * kLineBytes < span.end; ++entry) {
    Renew(entry->second, clocks_.Signal(journal_.Core()));
  }
}

}  // namespace tilecheck::device
