#include "dotasm/IO/Files.h"

#include "PendingOutput.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <deque>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dotasm::io {

static Failure describe(const char *Verb, const std::string &Path, int Errno) {
  if (!Errno)
    return std::nullopt;
  return std::string("cannot ") + Verb + " '" + Path +
         "': " + std::generic_category().message(Errno);
}

/// Reads until Contents has Size bytes or the file ends. Returns an errno
/// value, or 0.
static int readUpTo(int File, std::string &Contents, size_t Size) {
  char Chunk[65536];
  while (Contents.size() < Size) {
    ssize_t Count =
        read(File, Chunk, std::min(sizeof Chunk, Size - Contents.size()));
    if (Count == 0)
      break;
    if (Count < 0 && errno != EINTR)
      return errno;
    if (Count > 0)
      Contents.append(Chunk, Count);
  }
  return 0;
}

static Failure readOpenFile(int File, const std::string &Path,
                            std::string &Contents, const SizeRule &LimitFor) {
  constexpr size_t StartBytes = 4096;
  if (int Errno = readUpTo(File, Contents, StartBytes))
    return describe("read", Path, Errno);
  std::optional<size_t> MaxBytes = LimitFor(Contents);
  if (!MaxBytes)
    return std::nullopt;

  size_t Size = Contents.size();
  struct stat Status;
  if (fstat(File, &Status) == 0 && S_ISREG(Status.st_mode))
    Size += std::max<off_t>(Status.st_size - lseek(File, 0, SEEK_CUR), 0);
  // A terminal would wait for a second end of file.
  if (Size <= *MaxBytes && Contents.size() == StartBytes) {
    Contents.reserve(Size);
    int Errno = readUpTo(File, Contents, *MaxBytes);
    std::string Excess;
    if (!Errno && Contents.size() == *MaxBytes)
      Errno = readUpTo(File, Excess, 1);
    if (Errno)
      return describe("read", Path, Errno);
    Size = Contents.size() + Excess.size();
  }
  if (Size > *MaxBytes)
    return "cannot read '" + Path + "': it has more than " +
           std::to_string(*MaxBytes) + " bytes";
  return std::nullopt;
}

Failure readFile(const std::string &Path, std::string &Contents,
                 const SizeRule &LimitFor) {
  Contents.clear();
  bool IsStdin = Path == "-";
  int File = IsStdin ? STDIN_FILENO : open(Path.c_str(), O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return describe("read", Path, errno);
  Failure Result = readOpenFile(File, Path, Contents, LimitFor);
  if (!IsStdin)
    close(File);
  return Result;
}

Failure readFile(const std::string &Path, std::string &Contents,
                 size_t MaxBytes) {
  return readFile(Path, Contents, [=](std::string_view) { return MaxBytes; });
}

namespace {
/// Holds back the signals that end a process, so that none comes between the
/// creation of a temporary file and its removal. They arrive afterwards.
class HeldSignals {
public:
  HeldSignals() {
    sigset_t All;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, &All, &Before);
  }
  HeldSignals(const HeldSignals &) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

  /// EINTR if one of them will end the process, else 0.
  int interruption() const {
    sigset_t Waiting;
    sigpending(&Waiting);
    for (int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
      struct sigaction Action;
      if (sigismember(&Waiting, Signal) && !sigismember(&Before, Signal) &&
          !sigaction(Signal, nullptr, &Action) && Action.sa_handler == SIG_DFL)
        return EINTR;
    }
    return 0;
  }

private:
  sigset_t Before;
};
} // namespace

static int writeWhole(PendingOutput &Out, const Output &Wanted) {
  if (int Errno = Out.open())
    return Errno;
  if (int Errno = Out.write(Wanted.Contents))
    return Errno;
  return Out.close();
}

Failure writeFiles(std::span<const Output> Outputs) {
  // This outlives Pending, which removes the temporary files.
  std::optional<HeldSignals> Held;
  std::deque<PendingOutput> Pending;
  for (const Output &Wanted : Outputs)
    if (int Errno = Pending.emplace_back(Wanted.Path).locate())
      return describe("write", Wanted.Path, Errno);
  // A stream may block for ever or raise SIGPIPE, so streams go while there is
  // nothing to clean up.
  for (size_t I = 0; I < Outputs.size(); ++I)
    if (int Errno =
            Pending[I].isStream() ? writeWhole(Pending[I], Outputs[I]) : 0)
      return describe("write", Outputs[I].Path, Errno);
  Held.emplace();
  for (size_t I = 0; I < Outputs.size(); ++I) {
    if (Pending[I].isStream())
      continue;
    int Errno = writeWhole(Pending[I], Outputs[I]);
    if (Failure Why = describe("write", Outputs[I].Path,
                               Errno ? Errno : Held->interruption()))
      return Why;
  }
  for (size_t I = 0; I < Outputs.size(); ++I)
    if (int Errno = Pending[I].commit(Outputs[I].IsRebuildable))
      return describe("write", Outputs[I].Path, Errno);
  return std::nullopt;
}

Failure writeFile(const std::string &Path, std::string_view Contents) {
  Output Only{Path, Contents};
  return writeFiles({&Only, 1});
}

Failure
writeInPieces(const std::string &Path,
              const std::function<Failure(const PieceWriter &)> &Produce) {
  std::optional<HeldSignals> Held;
  PendingOutput Out(Path);
  if (int Errno = Out.locate())
    return describe("write", Path, Errno);
  // Signals stay prompt until there is something to write.
  bool IsOpen = false;
  auto Write = [&](std::string_view Piece) {
    int Errno = 0;
    if (!std::exchange(IsOpen, true)) {
      if (!Out.isStream())
        Held.emplace();
      Errno = Out.open();
    }
    if (!Errno)
      Errno = Out.write(Piece);
    return describe("write", Path,
                    Errno || !Held ? Errno : Held->interruption());
  };
  if (Failure Why = Produce(Write))
    return Why;
  if (Failure Why = Write({}))
    return Why;
  int Errno = Out.close();
  return describe("write", Path, Errno ? Errno : Out.commit());
}

} // namespace dotasm::io
