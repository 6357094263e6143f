// Every text that the run has read, and what led to it.
//
// The text of an expansion is thrown away once it has been read. What stays is
// a recipe of a few words, from which the text is made again if a message ever
// has to point into it.

#ifndef DOTASM_ASM_SOURCETREE_H
#define DOTASM_ASM_SOURCETREE_H

#include "Macro/Template.h"
#include "Source/Place.h"
#include "Source/SourceFile.h"

#include "dotasm/Support/SourceMap.h"

#include "llvm/Support/Allocator.h"

#include <deque>
#include <mutex>

namespace dotasm::assembler {

/// What the readings of one file, macro or repeat have in common.
struct Pattern {
  enum Kind : uint8_t { File, Macro, Repeat };
  Kind Is;
  Template::Syntax Rules;
  /// Whether the text is dotasm's own, which no message points into.
  bool IsBuiltin = false;
  /// A repeat's is in whichever text caused the reading.
  Place Body;
  SourceFile *Contents = nullptr; ///< Of a file.
  llvm::StringRef Name;           ///< Of a macro.
  llvm::StringRef Text;           ///< Of a macro's body.
  llvm::ArrayRef<llvm::StringRef> Parameters;
};

class SourceTree {
public:
  SourceFile &addFile(std::string Name,
                      std::unique_ptr<llvm::MemoryBuffer> Contents);
  void releasePages() const;

  /// Copies that last as long as the tree.
  llvm::StringRef keep(llvm::StringRef Text) { return Text.copy(Arena); }
  llvm::ArrayRef<llvm::StringRef> keep(llvm::ArrayRef<llvm::StringRef> Texts);
  const Pattern &keep(const Pattern &P) { return *new (Arena) Pattern(P); }

  /// About what a reading and its recipe keep, besides the arguments.
  static constexpr size_t BytesPerReading = 32;
  /// Readings of the same text can share the number that this returns.
  uint32_t addRecipe(const Pattern &Of, const Substitutions &With);
  /// Returns the Place::Text of a new reading, which Cause asked for.
  uint32_t addReading(uint32_t Recipe, Place Cause) {
    // The C++ library does not inline the push of a temporary.
    const KeptReading Added = {Recipe, Cause.Text, Cause.Offset};
    Readings.push_back(Added);
    return ++NumReadings;
  }

  // The queries are safe from many threads once nothing is being added.

  /// The line that a person wrote, and the calls and includes that led there.
  /// For built-in text that is the line which called it.
  SourceMap::Origin resolve(Place Where) const;
  /// The statement from Where on, as the assembler saw it.
  std::string statementAt(Place Where) const;
  /// The whole line around Where, if substitution has changed it.
  std::optional<std::string> expandedLine(Place Where) const;
  /// Empty if no file of that name was read.
  llvm::StringRef fileText(llvm::StringRef Name) const;
  /// The bytes that queries have gone through.
  uint64_t work() const { return Work; }

private:
  struct Recipe {
    const Pattern *Of;
    const char *Arguments; ///< Each followed by a NUL.
    uint32_t Serial, Count;
  };
  struct KeptReading {
    uint32_t Recipe, CauseText, CauseOffset;
  };
  struct Reading : Recipe {
    uint32_t CauseText, CauseOffset;

    Place body() const {
      return {Of->Is == Pattern::Repeat ? CauseText : Of->Body.Text,
              Of->Body.Offset, Of->Body.Length};
    }
  };
  struct Remade {
    Template Form;
    std::vector<llvm::StringRef> Arguments;
    Substitutions With;
    std::string Text;
  };

  Reading reading(uint32_t Id) const {
    const KeptReading &Kept = Readings[Id - 1];
    return {Recipes[Kept.Recipe], Kept.CauseText, Kept.CauseOffset};
  }
  std::unique_lock<std::mutex> beginQuery() const;
  const Remade &remake(uint32_t Id) const;
  llvm::StringRef textOf(uint32_t Id) const;
  Place leaveBuiltins(Place Where) const;
  Place causeOf(const Reading &R) const;
  Location locate(Place Where) const;

  std::deque<SourceFile> Files;
  std::deque<Recipe> Recipes;
  std::deque<KeptReading> Readings;
  uint32_t NumRecipes = 0, NumReadings = 0;
  llvm::BumpPtrAllocator Arena;

  mutable std::mutex QueryLock;
  mutable std::map<uint32_t, Remade> Cache;
  mutable uint64_t Work = 0, WorkAtLastClear = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_SOURCETREE_H
