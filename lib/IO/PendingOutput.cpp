#include "PendingOutput.h"

#include "Paths.h"

#include <cerrno>
#include <cstdio>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dotasm::io {

PendingOutput::~PendingOutput() {
  close();
  if (!Temporary.empty())
    unlink(Temporary.c_str());
}

int PendingOutput::locate() {
  Inherited = descriptorOf(Path, STDOUT_FILENO);
  if (Inherited)
    return 0;
  struct stat Old;
  bool Exists = stat(Path.c_str(), &Old) == 0;
  if (!Exists && (errno != ENOENT || Path.empty()))
    return errno;
  if (Exists && S_ISDIR(Old.st_mode))
    return EISDIR;
  if (Exists && !S_ISREG(Old.st_mode))
    return 0;
  if (Exists)
    OldMode = Old.st_mode & 0777;
  Destination = Path;
  if (int Errno = followLinks(Destination))
    return Errno;
  return faccessat(AT_FDCWD, directoryOf(Destination).c_str(), W_OK, AT_EACCESS)
             ? errno
             : 0;
}

/// Beside the destination, since rename cannot cross file systems. mkstemp
/// would ignore the umask.
int PendingOutput::createTemporary() {
  std::string Stem =
      directoryOf(Destination) + ".dotasm-" + std::to_string(getpid()) + "-";
  for (unsigned Attempt = 0;; ++Attempt) {
    std::string Name = Stem + std::to_string(Attempt);
    int Made =
        ::open(Name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (Made >= 0)
      Temporary = std::move(Name);
    if (Made >= 0 || errno != EEXIST)
      return Made;
  }
}

int PendingOutput::open() {
  if (Inherited)
    return 0;
  File = isStream() ? ::open(Path.c_str(), O_WRONLY | O_CLOEXEC)
                    : createTemporary();
  if (File < 0)
    return errno;
  if (OldMode)
    fchmod(File, *OldMode);
  return 0;
}

int PendingOutput::write(std::string_view Contents) {
  while (!Contents.empty()) {
    ssize_t Count =
        ::write(Inherited.value_or(File), Contents.data(), Contents.size());
    if (Count < 0 && errno != EINTR)
      return errno;
    if (Count > 0)
      Contents.remove_prefix(Count);
  }
  return 0;
}

int PendingOutput::close() {
  // Some file systems report a full disk only now.
  return File >= 0 && ::close(std::exchange(File, -1)) ? errno : 0;
}

int PendingOutput::commit(bool IsRebuildable) {
  // ext4 flushes a file that is renamed over another, which takes a fifth of
  // the time of assembling a small kernel. After an exchange the temporary file
  // is the old one.
  if (IsRebuildable && OldMode &&
      !renameat2(AT_FDCWD, Temporary.c_str(), AT_FDCWD, Destination.c_str(),
                 RENAME_EXCHANGE))
    return 0;
  if (!isStream() && rename(Temporary.c_str(), Destination.c_str()))
    return errno;
  Temporary.clear();
  return 0;
}

} // namespace dotasm::io
