#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "core/arithmetic.h"
#include "core/error.h"
#include "core/matrix.h"
#include "core/random.h"
#include "core/thread_pool.h"

namespace n2v {

/// The caller's view of a running job. It is only ever called on the thread that started the job.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Returns false to stop the job. `fraction` is of the whole job.
  virtual bool progress(const char* /*phase*/, double /*fraction*/, std::optional<double> /*loss*/) { return true; }

  /// Offers the vectors so far. `vectors` is costly, and is called only if they are wanted.
  virtual void snapshot(double /*fraction*/, const std::function<Matrix()>& /*vectors*/) {}
};

/// What every computation is given: a seed, threads, and a line to the caller. Cheap to copy.
///
/// Results must not depend on `threads()`. Split work by the data's size, give each item its own random stream, and
/// add floating-point results in item order.
class Job {
 public:
  Job(uint64_t seed, ThreadPool& pool, Observer& observer) : seed_(seed), pool_(&pool), observer_(&observer) {}

  [[nodiscard]] uint64_t seed() const { return seed_; }
  [[nodiscard]] unsigned threads() const { return pool_->size(); }
  [[nodiscard]] unsigned concurrency() const { return pool_->concurrency(); }
  [[nodiscard]] Random random(StreamKey purpose, uint64_t index = 0) const { return {seed_, purpose, index}; }

  /// The same job with an independent seed, for one of several repeats.
  [[nodiscard]] Job reseeded(StreamKey purpose, uint64_t index = 0) const {
    Job job = *this;
    job.seed_ = random(purpose, index).bits();
    return job;
  }

  /// A stage whose own progress, 0 to 1, covers `from` to `to` of this job's.
  [[nodiscard]] Job part(double from, double to) const {
    Job job = *this;
    job.start_ = overall(from);
    job.span_ = span_ * (to - from);
    return job;
  }

  /// Throws if the caller has stopped the job. Call it every few milliseconds, from thread 0 only.
  void report(const char* phase, double fraction, std::optional<double> loss = {}) const {
    if (!observer_->progress(phase, overall(fraction), loss)) throw Error("ABORTED", "The job was stopped.");
  }

  void offer_snapshot(double fraction, const std::function<Matrix()>& vectors) const {
    observer_->snapshot(overall(fraction), vectors);
  }

  /// See `ThreadPool::run`.
  void parallel_for(size_t count, const ThreadPool::Body& body) const { pool_->run(count, body); }

  /// A loop that is the whole of this job, and reports as it goes. Items should take 10 µs to 10 ms.
  void parallel_for(const char* phase, size_t count, const ThreadPool::Body& body) const {
    pool_->run(count, [&](size_t item, unsigned thread) {
      if (thread == 0) report(phase, ratio(item, count));
      body(item, thread);
    });
  }

 private:
  [[nodiscard]] double overall(double fraction) const { return start_ + span_ * fraction; }

  uint64_t seed_;
  ThreadPool* pool_;
  Observer* observer_;
  double start_ = 0;
  double span_ = 1;
};

}  // namespace n2v
