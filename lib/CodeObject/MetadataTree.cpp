#include "MetadataTree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

#include <bit>

using namespace llvm;

namespace dotasm::codeobject {

using Kind = MetadataNode::Kind;

MetadataNode MetadataNode::number(uint64_t Value) {
  return {Kind::Unsigned, Value};
}
MetadataNode MetadataNode::string(std::string Value) {
  return {Kind::String, 0, std::move(Value)};
}
MetadataNode MetadataNode::list() { return {Kind::List}; }
MetadataNode MetadataNode::map() { return {Kind::Map}; }

static MetadataNode signedNumber(int64_t Value) {
  return {Value < 0 ? Kind::Negative : Kind::Unsigned, uint64_t(Value)};
}

MetadataNode MetadataNode::infer(StringRef Text) {
  MetadataNode Node;
  Node.Is = Kind::String;
  Node.Text = Text;
  uint64_t Unsigned;
  int64_t Signed;
  double Float;
  // Most scalars are keys, such as `.name`, or words that start unlike `true`,
  // `false`, `inf` and `nan`.
  if (Text.size() > 1 &&
      (Text[0] == '.'
           ? isAlpha(Text[1])
           : isAlpha(Text[0]) && !StringRef("tfin").contains(toLower(Text[0]))))
    return Node;
  if (!Text.getAsInteger(0, Unsigned))
    Node = number(Unsigned);
  else if (!Text.getAsInteger(0, Signed))
    Node = signedNumber(Signed);
  else if (Text == "true" || Text == "false")
    Node = {Kind::Boolean, Text == "true"};
  else if (to_float(Text, Float))
    Node = {Kind::Float, std::bit_cast<uint64_t>(Float)};
  Node.Text = Text;
  return Node;
}

const MetadataEntry *MetadataNode::findEntry(StringRef Key) const {
  for (const MetadataEntry &Entry : Entries)
    if (Entry.Key.Text == Key)
      return &Entry;
  return nullptr;
}

const MetadataNode *MetadataNode::find(StringRef Key) const {
  const MetadataEntry *Entry = findEntry(Key);
  return Entry ? &Entry->Value : nullptr;
}

MetadataNode *MetadataNode::find(StringRef Key) {
  return const_cast<MetadataNode *>(std::as_const(*this).find(Key));
}

uint64_t MetadataNode::numberAt(StringRef Key) const {
  const MetadataNode *Value = find(Key);
  return Value && Value->Is <= Kind::Unsigned ? Value->Bits : 0;
}

StringRef MetadataNode::stringAt(StringRef Key) const {
  const MetadataNode *Value = find(Key);
  return Value ? StringRef(Value->Text) : StringRef();
}

ArrayRef<MetadataNode> MetadataNode::listAt(StringRef Key) const {
  const MetadataNode *Value = find(Key);
  return Value ? ArrayRef(Value->Items) : ArrayRef<MetadataNode>();
}

void MetadataNode::add(StringRef Key, MetadataNode Value) {
  Entries.push_back({string(Key.str()), std::move(Value)});
}

static bool keyPrecedes(const MetadataEntry *A, const MetadataEntry *B) {
  if (A->Key.Is != B->Key.Is)
    return A->Key.Is < B->Key.Is;
  return A->Key.Is == Kind::String ? A->Key.Text < B->Key.Text
                                   : A->Key.Bits < B->Key.Bits;
}

const MetadataEntry *MetadataNode::sortEntries() {
  // Entries are large, so sort pointers and move each entry once.
  SmallVector<MetadataEntry *, 32> Order(make_pointer_range(Entries));
  stable_sort(Order, keyPrecedes);
  std::vector<MetadataEntry> Sorted;
  Sorted.reserve(Entries.size());
  for (MetadataEntry *Entry : Order)
    Sorted.push_back(std::move(*Entry));
  Entries = std::move(Sorted);
  for (size_t I = 1; I < Entries.size(); ++I)
    if (!keyPrecedes(&Entries[I - 1], &Entries[I]))
      return &Entries[I];
  return nullptr;
}

static Error damagedTree(const Twine &Why) {
  return createStringError("the metadata note is damaged: " + Why);
}

static Error readNode(msgpack::Reader &Reader, unsigned Depth,
                      MetadataNode &Node) {
  if (Depth > MaxMetadataDepth)
    return damagedTree("it nests more than " + Twine(MaxMetadataDepth) +
                       " deep");
  msgpack::Object Object;
  Expected<bool> More = Reader.read(Object);
  if (!More)
    return damagedTree("it is not MessagePack (" + toString(More.takeError()) +
                       ")");
  if (!*More)
    return damagedTree("it ends early");

  // Lengths are not trusted: containers grow only as their items arrive.
  switch (Object.Kind) {
  case msgpack::Type::Int:
    Node = signedNumber(Object.Int);
    break;
  case msgpack::Type::UInt:
    Node = MetadataNode::number(Object.UInt);
    break;
  case msgpack::Type::Nil:
    break;
  case msgpack::Type::Boolean:
    Node = {Kind::Boolean, Object.Bool};
    break;
  case msgpack::Type::Float:
    Node = {Kind::Float, std::bit_cast<uint64_t>(Object.Float)};
    break;
  case msgpack::Type::Array:
    Node.Is = Kind::List;
    for (size_t I = 0; I < Object.Length; ++I)
      if (Error E = readNode(Reader, Depth + 1, Node.Items.emplace_back()))
        return E;
    break;
  case msgpack::Type::Map:
    Node.Is = Kind::Map;
    for (size_t I = 0; I < Object.Length; ++I) {
      MetadataEntry &Entry = Node.Entries.emplace_back();
      if (Error E = readNode(Reader, Depth + 1, Entry.Key))
        return E;
      if (!Entry.Key.isScalar())
        return damagedTree("a key is a list or a map");
      if (Error E = readNode(Reader, Depth + 1, Entry.Value))
        return E;
    }
    break;
  case msgpack::Type::Extension:
    Node = MetadataNode::string(Object.Extension.Bytes.str());
    break;
  default:
    Node = MetadataNode::string(Object.Raw.str());
  }
  return Error::success();
}

Expected<MetadataNode> readMessagePack(ArrayRef<uint8_t> Bytes) {
  msgpack::Reader Reader(toStringRef(Bytes));
  MetadataNode Root;
  if (Error E = readNode(Reader, 0, Root))
    return E;
  if (Root.Is != Kind::Map)
    return damagedTree("it is not a map");
  return Root;
}

static void writeNode(msgpack::Writer &Writer, const MetadataNode &Node) {
  switch (Node.Is) {
  case Kind::Negative:
    return Writer.write(int64_t(Node.Bits));
  case Kind::Unsigned:
    return Writer.write(Node.Bits);
  case Kind::Nil:
    return Writer.writeNil();
  case Kind::Boolean:
    return Writer.write(Node.Bits != 0);
  case Kind::Float:
    return Writer.write(std::bit_cast<double>(Node.Bits));
  case Kind::String:
    return Writer.write(StringRef(Node.Text));
  case Kind::List:
    Writer.writeArraySize(Node.Items.size());
    for (const MetadataNode &Item : Node.Items)
      writeNode(Writer, Item);
    return;
  case Kind::Map:
    Writer.writeMapSize(Node.Entries.size());
    for (const MetadataEntry &Entry : Node.Entries) {
      writeNode(Writer, Entry.Key);
      writeNode(Writer, Entry.Value);
    }
    return;
  }
}

std::vector<uint8_t> writeMessagePack(const MetadataNode &Root) {
  SmallString<1024> Bytes;
  raw_svector_ostream OS(Bytes);
  msgpack::Writer Writer(OS);
  writeNode(Writer, Root);
  return {Bytes.begin(), Bytes.end()};
}

} // namespace dotasm::codeobject
