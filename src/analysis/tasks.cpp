#include "analysis/tasks.h"

#include <optional>

namespace n2v {
namespace {

/// Passes a task's progress on to the whole job's caller.
class ProgressForwarder final : public Observer {
 public:
  explicit ProgressForwarder(const Job& part) : part_(part) {}

  bool progress(const char* phase, double fraction, std::optional<double> loss) override {
    part_.report(phase, fraction, loss);
    return true;
  }

 private:
  Job part_;
};

}  // namespace

void for_each_task(const Job& job, size_t count, const std::function<void(size_t, const Job&)>& body, double bytes) {
  const auto task = [&](size_t index) {
    return job.part(ratio(index, count), ratio(index + 1, count)).reseeded("task", index);
  };
  if (count == 1 || bytes * job.threads() > 1e9) {
    for (size_t index = 0; index < count; ++index) body(index, task(index));
    return;
  }
  job.parallel_for(count, [&](size_t index, unsigned thread) {
    ProgressForwarder forwarder(task(index));
    Observer silent;
    ThreadPool alone(1);
    body(index, Job(task(index).seed(), alone, thread == 0 ? forwarder : silent));
  });
}

}  // namespace n2v
