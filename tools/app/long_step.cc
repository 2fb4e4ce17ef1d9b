#include "tools/app/long_step.h"

#include <fmt/format.h>

#include <condition_variable>

namespace tilecheck {

LongStep::LongStep(const Backend& backend, std::string what)
    : ticker_([&backend, what = std::move(what)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any woken_by_stop;
        int seconds = 0;
        while (!woken_by_stop.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
          backend.ShowHeadway(fmt::format("{}, {} s so far", what, ++seconds));
        if (seconds != 0) backend.ShowHeadway("");
      }) {}

}  // namespace tilecheck
