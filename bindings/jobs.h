// How a C++ function becomes a job that the worker can run.
#pragma once

#include <array>
#include <functional>
#include <utility>

#include "core/job.h"
#include "enums.h"
#include "typed_arrays.h"

namespace n2v::bindings {

/// `JobHost` in web/runtime/worker/job-host.ts: the seed, the thread count and the caller's callbacks.
EMSCRIPTEN_DECLARE_VAL_TYPE(Host);

/// The one error guard. It runs `work`, and hands any failure to `host.fail`, since an exception that escapes to
/// JavaScript leaks stack.
void run_guarded(const Host& host, const std::function<void(const Job&)>& work);

template <auto Function>
struct Guarded;

template <class Result, class... Arguments, Result (*Function)(const Job&, Arguments...)>
struct Guarded<Function> {
  static Result call(const Host& host, Arguments... arguments) {
    Result result{};
    run_guarded(host, [&](const Job& job) { result = Function(job, std::forward<Arguments>(arguments)...); });
    return result;
  }
};

/// Exposes `Result Function(const Job&, Arguments...)` to `runJob(name, ...)`. Its types must be numbers, vectors of
/// numbers, named enums or registered value objects.
template <auto Function>
void job(const char* name) {
  emscripten::function(name, &Guarded<Function>::call, emscripten::return_value_policy::take_ownership());
}

}  // namespace n2v::bindings
