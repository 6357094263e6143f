// An output on its way.

#ifndef DOTASM_LIB_IO_PENDINGOUTPUT_H
#define DOTASM_LIB_IO_PENDINGOUTPUT_H

#include <optional>
#include <string>
#include <string_view>

#include <sys/types.h>

namespace dotasm::io {

/// A stream is written in place. A file leaves no trace until commit(). The
/// steps come in this order, and each returns an errno value or 0.
class PendingOutput {
public:
  explicit PendingOutput(std::string Path) : Path(std::move(Path)) {}
  PendingOutput(const PendingOutput &) = delete;
  ~PendingOutput();

  /// Finds what can be known to fail before anything is written.
  int locate();
  bool isStream() const { return Destination.empty(); }
  int open();
  int write(std::string_view Contents);
  int close();
  /// See Output::IsRebuildable.
  int commit(bool IsRebuildable = false);

private:
  int createTemporary();

  std::string Path;
  std::string Destination, Temporary; ///< Empty for a stream.
  std::optional<int> Inherited; ///< The descriptor that Path names, if any.
  std::optional<mode_t> OldMode;
  int File = -1;
};

} // namespace dotasm::io

#endif // DOTASM_LIB_IO_PENDINGOUTPUT_H
