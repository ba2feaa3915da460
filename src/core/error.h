#pragma once

#include <stdexcept>
#include <string>

namespace n2v {

/// A failure that the caller can act on. The message names the cause and the fix.
class Error : public std::runtime_error {
 public:
  /// `code` is a literal, one of `ErrorCode` in web/base/errors.ts.
  Error(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] const char* code() const { return code_; }

 private:
  const char* code_;
};

/// Refuses a job, before it starts, unless `bytes` more can be had. `advice` says what to lower.
void require_memory(double bytes, const std::string& advice);

}  // namespace n2v
