// Metadata as YAML text.

#include "MetadataTree.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

#include <bit>

using namespace llvm;

namespace dotasm::codeobject {

using Kind = MetadataNode::Kind;

namespace {
/// After a problem it returns at once, without advancing LLVM's iterators:
/// they skip what is left by recursion, with no limit on its depth.
class YamlReader {
public:
  YamlReader(StringRef Source, std::vector<MetadataProblem> &Problems)
      : Text(Source), Problems(Problems) {
    Sources.setDiagHandler(
        [](const SMDiagnostic &D, void *Context) {
          auto *Self = static_cast<YamlReader *>(Context);
          Self->fail(Self->offsetOf(D.getLoc()),
                     "the metadata is not valid YAML: " +
                         D.getMessage().take_front().lower() +
                         D.getMessage().drop_front());
        },
        this);
  }

  std::optional<MetadataNode> read() {
    yaml::Stream Stream(Text, Sources, /*ShowColors=*/false);
    for (yaml::Document &Document : Stream) {
      yaml::Node *Top = Document.getRoot();
      if (Failed)
        return std::nullopt;
      if (isa_and_nonnull<yaml::NullNode>(Top))
        continue;
      MetadataNode Root;
      if (!readNode(Top, 0, Root))
        return std::nullopt;
      return Root;
    }
    fail(0, "the metadata block is empty; it needs amdhsa.version and "
            "amdhsa.kernels");
    return std::nullopt;
  }

private:
  /// What all aliases together may copy, in bytes.
  static constexpr size_t MaxCopied = 64 << 20;

  struct Anchor {
    MetadataNode Value;
    size_t Weight;
    unsigned Height;
  };

  size_t offsetOf(SMLoc Loc) const {
    return std::min<size_t>(
        uintptr_t(Loc.getPointer()) - uintptr_t(Text.data()), Text.size());
  }

  bool fail(size_t Offset, const Twine &Message) {
    if (!Failed)
      Problems.push_back({Offset, Message.str()});
    Failed = true;
    return false;
  }

  bool checkDepth(unsigned Depth, size_t Offset) {
    Deepest = std::max(Deepest, Depth);
    return Depth <= MaxMetadataDepth ||
           fail(Offset, "the metadata nests more than " +
                            Twine(MaxMetadataDepth) + " levels deep");
  }

  bool chargeCopy(size_t Bytes, size_t Offset) {
    Copied += Bytes;
    return Copied <= MaxCopied ||
           fail(Offset, "the metadata's aliases expand to more than " +
                            Twine(MaxCopied >> 20) + " MiB");
  }

  bool readNode(yaml::Node *From, unsigned Depth, MetadataNode &To) {
    if (!From || Failed)
      return fail(0, "the metadata is not valid YAML");
    size_t Offset = offsetOf(From->getSourceRange().Start);
    size_t WeightBefore = Weight;
    unsigned DeepestBefore = std::exchange(Deepest, 0);
    To.Offset = Offset;
    if (!checkDepth(Depth, Offset) || !readContent(*From, Depth, To) || Failed)
      return false;
    To.Offset = Offset;
    Weight += sizeof(To) + To.Text.size();
    if (StringRef Name = From->getAnchor(); !Name.empty()) {
      if (!chargeCopy(Weight - WeightBefore, Offset))
        return false;
      Anchors[Name] = {To, Weight - WeightBefore, Deepest - Depth};
    }
    Deepest = std::max(Deepest, DeepestBefore);
    return true;
  }

  bool readContent(yaml::Node &From, unsigned Depth, MetadataNode &To) {
    if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&From)) {
      SmallString<64> Storage;
      return readScalar(Scalar->getValue(Storage), From.getRawTag(), To);
    }
    if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&From))
      return readScalar(Block->getValue(), From.getRawTag(), To);
    if (auto *Map = dyn_cast<yaml::MappingNode>(&From))
      return readMap(*Map, Depth, To);
    if (auto *Alias = dyn_cast<yaml::AliasNode>(&From))
      return readAlias(Alias->getName(), Depth, To);
    // A key with no value holds an empty list, as in llvm-mc.
    To.Is = Kind::List;
    if (auto *List = dyn_cast<yaml::SequenceNode>(&From))
      for (yaml::Node &Item : *List)
        if (!readNode(&Item, Depth + 1, To.Items.emplace_back()))
          return false;
    return true;
  }

  /// As in llvm-mc, quotes do not make a string of a number; `!str` does.
  bool readScalar(StringRef Value, StringRef Tag, MetadataNode &To) {
    size_t Offset = To.Offset;
    To = MetadataNode::infer(Value);
    double Float;
    if (Tag == "!nil")
      To = {};
    else if (Tag == "!float" && to_float(Value, Float))
      To = {Kind::Float, std::bit_cast<uint64_t>(Float), Value.str()};
    else if (Tag == "!float" || (Tag == "!int" && To.Is > Kind::Unsigned) ||
             (Tag == "!bool" && To.Is != Kind::Boolean))
      return fail(Offset, "'" + Value + "' is not a valid " + Tag);
    else if (!is_contained({"", "!", "!!str", "!int", "!bool"}, Tag))
      To.Is = Kind::String;
    return true;
  }

  bool readMap(yaml::MappingNode &From, unsigned Depth, MetadataNode &To) {
    To.Is = Kind::Map;
    To.Entries.reserve(4);
    for (yaml::KeyValueNode &Pair : From) {
      MetadataEntry &Entry = To.Entries.emplace_back();
      if (!readNode(Pair.getKey(), Depth + 1, Entry.Key))
        return false;
      if (!Entry.Key.isScalar())
        return fail(Entry.Key.Offset, "a metadata key must be a name");
      if (!readNode(Pair.getValue(), Depth + 1, Entry.Value))
        return false;
    }
    if (const MetadataEntry *Twice = To.sortEntries())
      return fail(Twice->Key.Offset, "metadata key '" + Twice->Key.Text +
                                         "' appears twice; remove one");
    return true;
  }

  bool readAlias(StringRef Name, unsigned Depth, MetadataNode &To) {
    auto Found = Anchors.find(Name);
    if (Found == Anchors.end())
      return fail(To.Offset, "no anchor '&" + Name + "' comes before this");
    const Anchor &Source = Found->second;
    if (!checkDepth(Depth + Source.Height, To.Offset) ||
        !chargeCopy(Source.Weight, To.Offset))
      return false;
    Weight += Source.Weight;
    To = Source.Value;
    return true;
  }

  /// A copy, because LLVM's scanner may look one byte past the end.
  std::string Text;
  std::vector<MetadataProblem> &Problems;
  SourceMgr Sources;
  StringMap<Anchor> Anchors;
  size_t Weight = 0, Copied = 0;
  unsigned Deepest = 0;
  bool Failed = false;
};
} // namespace

std::optional<MetadataNode> parseYaml(StringRef Yaml,
                                      std::vector<MetadataProblem> &Problems) {
  return YamlReader(Yaml, Problems).read();
}

static void printString(raw_ostream &OS, StringRef Text) {
  if (MetadataNode::infer(Text).Is != Kind::String)
    OS << "!str ";
  auto IsPlain = [](char C) {
    return isAlnum(C) || C == '_' || C == '.' || C == '-' || C == ' ';
  };
  if (!Text.empty() && all_of(Text, IsPlain) && Text == Text.trim() &&
      Text[0] != '-' && !Text.starts_with("..") && !Text.starts_with(".end")) {
    OS << Text;
    return;
  }
  // What starts a comment in assembly must not appear, even between quotes.
  OS << '"';
  for (char C : yaml::escape(Text, /*EscapePrintable=*/false)) {
    if (C == ';' || C == '/' || C == '#')
      OS << "\\x" << toHex(uint8_t(C));
    else
      OS << C;
  }
  OS << '"';
}

static void printScalar(raw_ostream &OS, const MetadataNode &Node) {
  switch (Node.Is) {
  case Kind::Negative:
    OS << int64_t(Node.Bits);
    break;
  case Kind::Unsigned:
    OS << Node.Bits;
    break;
  case Kind::Nil:
    OS << "!nil \"\"";
    break;
  case Kind::Boolean:
    OS << (Node.Bits ? "true" : "false");
    break;
  case Kind::Float:
    OS << format("!float %.17g", std::bit_cast<double>(Node.Bits));
    break;
  default:
    printString(OS, Node.Text);
  }
}

static bool fitsOnOneLine(const MetadataNode &Node) {
  return Node.Entries.empty() && all_of(Node.Items, [](const MetadataNode &N) {
           return N.Is <= Kind::Unsigned;
         });
}

/// Prints from the current column, which is Indent, to the end of a line.
static void printNode(raw_ostream &OS, const MetadataNode &Node,
                      unsigned Indent) {
  if (fitsOnOneLine(Node)) {
    if (Node.isScalar()) {
      printScalar(OS, Node);
    } else {
      OS << (Node.Is == Kind::Map ? '{' : '[');
      interleaveComma(Node.Items, OS,
                      [&](const MetadataNode &N) { printScalar(OS, N); });
      OS << (Node.Is == Kind::Map ? '}' : ']');
    }
    OS << '\n';
    return;
  }
  unsigned Pending = 0;
  for (const MetadataNode &Item : Node.Items) {
    OS.indent(std::exchange(Pending, Indent)) << "- ";
    printNode(OS, Item, Indent + 2);
  }
  for (const MetadataEntry &Entry : Node.Entries) {
    printScalar(OS.indent(std::exchange(Pending, Indent)), Entry.Key);
    if (fitsOnOneLine(Entry.Value))
      OS << ": ";
    else
      (OS << ":\n").indent(Indent + 2);
    printNode(OS, Entry.Value, Indent + 2);
  }
}

std::string printYaml(const MetadataNode &Root) {
  std::string Text = "---\n";
  raw_string_ostream OS(Text);
  printNode(OS, Root, 0);
  OS << "...\n";
  return Text;
}

} // namespace dotasm::codeobject
