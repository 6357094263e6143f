// The tree that metadata passes through between YAML and MessagePack. LLVM's
// msgpack::Document keeps no source positions, recurses without limit and
// aborts on some keys, so it cannot be given a user's file.

#ifndef DOTASM_CODEOBJECT_METADATATREE_H
#define DOTASM_CODEOBJECT_METADATATREE_H

#include "dotasm/CodeObject/Metadata.h"

namespace dotasm::codeobject {

inline constexpr unsigned MaxMetadataDepth = 64;

struct MetadataEntry;

struct MetadataNode {
  /// The keys of a map are sorted by kind, in this order, and then by value.
  enum class Kind : uint8_t {
    Negative,
    Unsigned,
    Nil,
    Boolean,
    Float,
    String,
    List,
    Map
  };

  Kind Is = Kind::Nil;
  uint64_t Bits = 0; ///< Of an integer, a boolean or a double.
  std::string Text;  ///< A string, or any scalar as the YAML spelt it.
  std::vector<MetadataNode> Items;
  std::vector<MetadataEntry> Entries;
  size_t Offset = 0; ///< Into the YAML.

  static MetadataNode number(uint64_t Value);
  static MetadataNode string(std::string Value);
  static MetadataNode list();
  static MetadataNode map();
  /// The first of integer, boolean, float and string that Text can be.
  static MetadataNode infer(llvm::StringRef Text);

  bool isScalar() const { return Is < Kind::List; }
  const MetadataEntry *findEntry(llvm::StringRef Key) const;
  const MetadataNode *find(llvm::StringRef Key) const;
  MetadataNode *find(llvm::StringRef Key);
  /// The value of Key, or else 0, an empty string and an empty list.
  uint64_t numberAt(llvm::StringRef Key) const;
  llvm::StringRef stringAt(llvm::StringRef Key) const;
  llvm::ArrayRef<MetadataNode> listAt(llvm::StringRef Key) const;

  void add(llvm::StringRef Key, MetadataNode Value);
  /// Sorts this map's entries, and returns one that repeats a key, or null.
  const MetadataEntry *sortEntries();
};

struct MetadataEntry {
  MetadataNode Key, Value;
};

llvm::Expected<MetadataNode> readMessagePack(llvm::ArrayRef<uint8_t> Bytes);
std::vector<uint8_t> writeMessagePack(const MetadataNode &Root);

/// Returns nothing after adding a problem.
std::optional<MetadataNode> parseYaml(llvm::StringRef Yaml,
                                      std::vector<MetadataProblem> &Problems);
std::string printYaml(const MetadataNode &Root);

/// Adds a problem for each fault, and gives each known key's scalar the type
/// that the key calls for, so that a kernel may be named `inf`.
void verifyMetadata(MetadataNode &Root, std::vector<MetadataProblem> &Problems);

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_METADATATREE_H
