#include "core/thread_pool.h"

#include <algorithm>

namespace n2v {
namespace {

/// About as long as it takes to sleep and be woken.
constexpr int kSpins = 200'000;

}  // namespace

template <class Ready>
void ThreadPool::Gate::wait(Ready ready, int spins) {
  for (int spin = 0; spin <= spins; ++spin) {
    if (ready()) return;
  }
  std::unique_lock lock(mutex_);
  ++sleepers_;
  changed_.wait(lock, ready);
  --sleepers_;
}

void ThreadPool::Gate::wake() {
  if (sleepers_ == 0) return;
  const std::scoped_lock lock(mutex_);
  changed_.notify_all();
}

ThreadPool::ThreadPool(unsigned threads, unsigned cores)
    : size_(threads), concurrency_(std::min(threads, std::max(cores, 2U))) {
  try {
    for (unsigned thread = 1; thread < threads; ++thread) helpers_.emplace_back(&ThreadPool::serve, this, thread);
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() {
  stop();
}

void ThreadPool::stop() {
  stopping_ = true;
  turn_changed_.wake();
  started_.wake();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(size_t count, const Body& body) {
  if (count <= 1 || helpers_.empty()) {
    for (size_t item = 0; item < count; ++item) body(item, 0);
    return;
  }
  constexpr uint32_t kLoopsPerTurn = 128;
  if (++loops_ % kLoopsPerTurn == 0) {
    ++turn_;
    turn_changed_.wake();
  }
  body_ = &body;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = static_cast<int64_t>(count);
  started_.wake();
  work(0);
  finished_.wait([this] { return unfinished_ == 0; }, kSpins);
  if (failed_.exchange(false)) std::rethrow_exception(failure_);
}

void ThreadPool::serve(unsigned thread) {
  while (!stopping_) {
    turn_changed_.wait([&] { return (thread + turn_) % (size_ - 1) < concurrency_ - 1 || stopping_; }, 0);
    started_.wait([&] { return unclaimed_ > 0 || stopping_; }, kSpins);
    work(thread);
  }
}

void ThreadPool::work(unsigned thread) {
  // A claimed item holds its loop open, so `body_` and `count_` are read only after a claim.
  for (int64_t left = unclaimed_--; left > 0; left = unclaimed_--) {
    try {
      if (!failed_) (*body_)(count_ - static_cast<size_t>(left), thread);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) finished_.wake();
  }
}

}  // namespace n2v
