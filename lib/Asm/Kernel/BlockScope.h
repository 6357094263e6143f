// The names of one kernel block: its arguments, registers and LDS.

#ifndef DOTASM_ASM_BLOCKSCOPE_H
#define DOTASM_ASM_BLOCKSCOPE_H

#include "Directive/DirectiveContext.h"
#include "Kernel/Allocator.h"
#include "Output/CodeMap.h"

#include "dotasm/CodeObject/LaunchLayout.h"
#include "dotasm/CodeObject/Metadata.h"

#include "llvm/ADT/StringMap.h"

namespace dotasm::assembler {

class BlockScope : DirectiveContext {
public:
  /// Names the launch registers and keeps them from being allocated. Map may be
  /// null.
  BlockScope(const DirectiveContext &Parts, CodeMap *Map, Place Where,
             const codeobject::LaunchLayout &Launch);

  void defineConstant(llvm::StringRef Name, int64_t Value, Place Where);
  /// Ends all the names.
  void close();

  bool parseArg(Cursor &Args);
  bool parseSreg(Cursor &Args) { return parseRegisters(Args, Sgprs); }
  bool parseVreg(Cursor &Args) { return parseRegisters(Args, Vgprs); }
  bool parseLds(Cursor &Args);
  bool parseAlias(Cursor &Args);
  bool parseFree(Cursor &Args);

  /// Fills in the arguments, and the sizes of the kernarg segment and of LDS.
  void describe(codeobject::KernelMetadata &Kernel) const;
  RegisterUse peakUse() const { return {Vgprs.peak(), Sgprs.peak()}; }

private:
  /// A declaration. Freeing it also ends its dependents.
  struct Entry {
    Place Where;
    Allocator *Pool = nullptr;
    bool CanFree = true;
    /// Names such as `acc.count`, which are symbols but no entries.
    std::vector<std::string> Attributes;
    /// For an alias, the declaration that holds its registers.
    std::string Owner;
    std::vector<std::string> Aliases;
  };

  struct Request {
    unsigned Count = 1, Alignment = 1;
    std::optional<unsigned> Bank, At;
  };

  llvm::StringRef scanNewName(Cursor &Args, bool IsConstant = false);
  Entry &declare(llvm::StringRef Name, Allocator *Pool);
  void addAttribute(Entry &E, const llvm::Twine &Name, int64_t Value);
  void nameLaunchSlot(const codeobject::LaunchSlot &Slot, Place Where);
  void nameRegisters(llvm::StringRef Name, isa::RegRange Range,
                     BlockNames::Declaration::Kinds Kind);
  void undefine(llvm::StringRef Name);
  void release(llvm::StringRef Name);

  bool parseRegisters(Cursor &Args, Allocator &Pool);
  bool scanAlignment(Cursor &Args, unsigned Max, unsigned &Alignment);
  bool scanSlice(Cursor &Args, isa::RegRange &Range);
  bool placeHidden(llvm::StringRef Type, codeobject::Argument &Arg);
  bool placeExplicit(llvm::StringRef Type, Cursor &Args,
                     codeobject::Argument &Arg);
  std::optional<unsigned> allocate(llvm::StringRef Name, Allocator &Pool,
                                   const Request &Wanted);
  void reportExhausted(llvm::StringRef Name, const Allocator &Pool,
                       const Request &Wanted);
  isa::RegRange registers(const Allocator &Pool, unsigned First,
                          unsigned Count) const;
  std::string describe(const Allocator &Pool,
                       const Allocator::Holder &Held) const;

  CodeMap *Map;
  llvm::StringMap<Entry> Entries;
  Allocator Sgprs{isa::reg::NumSgprs, Work},
      Vgprs{Target.current().limits().Vgprs, Work},
      Lds{Target.current().limits().LdsPerWorkgroup, Work};
  std::vector<codeobject::Argument> Arguments;
  uint32_t NumDeclaredArguments = 0;
  unsigned ExplicitSize = 0, KernargSize = 0, KernargAlignment = 4;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_BLOCKSCOPE_H
