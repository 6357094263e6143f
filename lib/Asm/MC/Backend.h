// The part of a target that LLVM's layout needs: fixups, relocations, padding.

#ifndef DOTASM_ASM_BACKEND_H
#define DOTASM_ASM_BACKEND_H

#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInst.h"

#include <memory>

namespace dotasm::assembler {

enum FixupKind : llvm::MCFixupKind {
  /// A signed count of words from the next instruction, in 16 bits.
  BranchFixup = llvm::FirstTargetFixupKind,
  /// An instruction's literal word.
  LiteralFixup,
  WideLiteralFixup,
};

/// `s_nop 0`, the same word on every family.
inline constexpr uint32_t NopWord = 0xbf800000;

class LayoutObserver {
public:
  virtual ~LayoutObserver() = default;
  /// Every label has its offset, and no fixup has been applied.
  virtual void laidOut() = 0;
  /// The fixup is left to the linker.
  virtual void relocated(const llvm::MCFragment &, const llvm::MCFixup &) = 0;
  /// False once layout has taken too many steps.
  virtual bool mayGoOn(llvm::SMLoc) = 0;
};

std::unique_ptr<llvm::MCAsmBackend> createBackend(LayoutObserver &Observer);
std::unique_ptr<llvm::MCObjectWriter> createWriter(llvm::raw_pwrite_stream &OS);

/// Size, except that layout asks Observer before each use of it. After a
/// refusal it is 0, so that layout settles.
const llvm::MCExpr &meteredSize(const llvm::MCExpr &Size,
                                LayoutObserver &Observer,
                                llvm::MCContext &Context);

/// The reverse, for the size of a fragment: a constant or a metered one.
const llvm::MCExpr *unmetered(const llvm::MCExpr *Size);

/// Some processors take a branch of 0x3f words wrongly. This is a branch that
/// layout follows with an s_nop if it would have that offset.
llvm::MCInst paddedBranch(uint32_t Word, const llvm::MCExpr &Target);
/// Takes no bytes, but keeps LLVM from taking its size for known before layout.
llvm::MCInst emptyRoom();
/// Encodes what these two make, and nothing else.
std::unique_ptr<llvm::MCCodeEmitter> createBranchEmitter();

} // namespace dotasm::assembler

#endif // DOTASM_ASM_BACKEND_H
