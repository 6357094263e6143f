#include "dotasm/IO/Files.h"

#include <cerrno>
#include <climits>
#include <deque>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dotasm::io {
namespace {

std::string describe(const char *Verb, const std::string &Path, int Errno) {
  return std::string("cannot ") + Verb + " '" + Path +
         "': " + std::generic_category().message(Errno);
}

// The helpers below return an errno value, or 0.

int readAll(int File, std::string &Contents, size_t MaxBytes) {
  char Chunk[65536];
  for (;;) {
    ssize_t Count = read(File, Chunk, sizeof Chunk);
    if (Count == 0)
      return 0;
    if (Count < 0 && errno == EINTR)
      continue;
    if (Count < 0)
      return errno;
    if (size_t(Count) > MaxBytes - Contents.size())
      return EFBIG;
    Contents.append(Chunk, Count);
  }
}

int writeAll(int File, std::string_view Contents) {
  while (!Contents.empty()) {
    ssize_t Count = write(File, Contents.data(), Contents.size());
    if (Count < 0 && errno != EINTR)
      return errno;
    if (Count > 0)
      Contents.remove_prefix(Count);
  }
  return 0;
}

int writeAndClose(int File, std::string_view Contents) {
  int Errno = writeAll(File, Contents);
  // Some file systems report a full disk only now.
  if (close(File) != 0 && !Errno)
    return errno;
  return Errno;
}

/// With its final slash; empty for a bare name.
std::string directoryOf(const std::string &Path) {
  return Path.substr(0, Path.rfind('/') + 1);
}

/// Unlike realpath, this also follows a link whose target does not exist yet.
int followLinks(std::string &Path) {
  constexpr unsigned MaxLinks = 40;
  for (unsigned I = 0; I < MaxLinks; ++I) {
    char Target[PATH_MAX];
    ssize_t Length = readlink(Path.c_str(), Target, sizeof Target);
    if (Length <= 0)
      return 0;
    Path = Target[0] == '/' ? "" : directoryOf(Path);
    Path.append(Target, Length);
  }
  return ELOOP;
}

/// An output on its way. Until commit() it leaves no trace.
class PendingOutput {
public:
  explicit PendingOutput(const Output &Wanted) : Wanted(Wanted) {}
  PendingOutput(const PendingOutput &) = delete;
  ~PendingOutput() {
    if (!Temporary.empty())
      unlink(Temporary.c_str());
  }

  const std::string &path() const { return Wanted.Path; }
  bool isInPlace() const { return Temporary.empty(); }

  int prepare() {
    if (path() == "-")
      return 0;
    struct stat Old;
    bool Exists = stat(path().c_str(), &Old) == 0;
    if (!Exists && (errno != ENOENT || path().empty()))
      return errno;
    if (Exists && S_ISDIR(Old.st_mode))
      return EISDIR;
    if (Exists && !S_ISREG(Old.st_mode))
      return 0;
    Destination = path();
    if (int Errno = followLinks(Destination))
      return Errno;
    // /dev/stdout may lead to a file that is open but has no name.
    if (Exists && Destination != path() && !isSameFile(Destination, path()))
      return 0;
    int File = createTemporary();
    if (File < 0)
      return errno;
    if (Exists)
      fchmod(File, Old.st_mode & 0777);
    // ext4 flushes a file that is renamed over another, unless it has its
    // blocks. That takes a quarter of the time of assembling a small kernel.
    if (Exists && Wanted.IsRebuildable)
      fallocate(File, 0, 0, Wanted.Contents.size());
    return writeAndClose(File, Wanted.Contents);
  }

  int writeInPlace() const {
    if (path() == "-")
      return writeAll(STDOUT_FILENO, Wanted.Contents);
    int File = open(path().c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
    return File < 0 ? errno : writeAndClose(File, Wanted.Contents);
  }

  int commit() {
    if (rename(Temporary.c_str(), Destination.c_str()) != 0)
      return errno;
    Temporary.clear();
    return 0;
  }

private:
  /// Beside the destination, since rename cannot cross file systems. mkstemp
  /// would ignore the umask.
  int createTemporary() {
    std::string Stem =
        directoryOf(Destination) + ".dotasm-" + std::to_string(getpid()) + "-";
    for (unsigned Attempt = 0;; ++Attempt) {
      std::string Name = Stem + std::to_string(Attempt);
      int File =
          open(Name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (File >= 0)
        Temporary = std::move(Name);
      if (File >= 0 || errno != EEXIST)
        return File;
    }
  }

  const Output &Wanted;
  std::string Destination, Temporary;
};

} // namespace

Failure readFile(const std::string &Path, std::string &Contents,
                 size_t MaxBytes) {
  Contents.clear();
  bool IsStdin = Path == "-";
  int File = IsStdin ? STDIN_FILENO : open(Path.c_str(), O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return describe("read", Path, errno);
  int Errno = readAll(File, Contents, MaxBytes);
  if (!IsStdin)
    close(File);
  if (Errno == EFBIG)
    return "cannot read '" + Path + "': it has more than " +
           std::to_string(MaxBytes) + " bytes";
  if (Errno)
    return describe("read", Path, Errno);
  return std::nullopt;
}

Failure writeFiles(std::span<const Output> Outputs) {
  std::deque<PendingOutput> Pending;
  for (const Output &Wanted : Outputs)
    if (int Errno = Pending.emplace_back(Wanted).prepare())
      return describe("write", Wanted.Path, Errno);
  // These can still fail, so they go before any file is replaced.
  for (PendingOutput &Out : Pending)
    if (int Errno = Out.isInPlace() ? Out.writeInPlace() : 0)
      return describe("write", Out.path(), Errno);
  for (PendingOutput &Out : Pending)
    if (int Errno = Out.isInPlace() ? 0 : Out.commit())
      return describe("write", Out.path(), Errno);
  return std::nullopt;
}

Failure writeFile(const std::string &Path, std::string_view Contents) {
  Output Only{Path, Contents};
  return writeFiles({&Only, 1});
}

bool isSameFile(const std::string &A, const std::string &B) {
  struct stat First, Second;
  return A != "-" && B != "-" && stat(A.c_str(), &First) == 0 &&
         stat(B.c_str(), &Second) == 0 && S_ISREG(First.st_mode) &&
         First.st_dev == Second.st_dev && First.st_ino == Second.st_ino;
}

} // namespace dotasm::io
