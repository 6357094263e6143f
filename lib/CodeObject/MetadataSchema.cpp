// The keys of code object metadata and what each must hold. Other keys are
// allowed: generators keep their own settings there.

#include "MetadataTree.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::codeobject {

using Kind = MetadataNode::Kind;

namespace {
enum class Type : uint8_t {
  Integer,
  Boolean,
  String,
  Pair,
  Triple,
  Strings,
  Kernels,
  Arguments
};

struct Key {
  StringLiteral Name;
  Type Holds;
  bool IsRequired = false;
  /// The strings allowed, between commas; any string if this is empty.
  StringLiteral Choices = "";
};

constexpr bool Required = true, Optional = false;

constexpr Key TopKeys[] = {
    {"amdhsa.version", Type::Pair, Required},
    {"amdhsa.printf", Type::Strings},
    {"amdhsa.kernels", Type::Kernels, Required},
};

constexpr Key KernelKeys[] = {
    {".name", Type::String, Required},
    {".symbol", Type::String, Required},
    {".kernarg_segment_size", Type::Integer, Required},
    {".kernarg_segment_align", Type::Integer, Required},
    {".group_segment_fixed_size", Type::Integer, Required},
    {".private_segment_fixed_size", Type::Integer, Required},
    {".wavefront_size", Type::Integer, Required},
    {".sgpr_count", Type::Integer, Required},
    {".vgpr_count", Type::Integer, Required},
    {".max_flat_workgroup_size", Type::Integer, Required},
    {".args", Type::Arguments},
    {".cluster_dims", Type::Triple},
    {".device_enqueue_symbol", Type::String},
    {".language", Type::String, Optional,
     "Assembler, HCC, HIP, OpenCL C, OpenCL C++, OpenMP"},
    {".language_version", Type::Pair},
    {".reqd_workgroup_size", Type::Triple},
    {".sgpr_spill_count", Type::Integer},
    {".uniform_work_group_size", Type::Integer},
    {".uses_dynamic_stack", Type::Boolean},
    {".vec_type_hint", Type::String},
    {".vgpr_spill_count", Type::Integer},
    {".workgroup_processor_mode", Type::Integer},
    {".workgroup_size_hint", Type::Triple},
};

constexpr StringLiteral Accesses = "read_only, write_only, read_write";
constexpr Key ArgumentKeys[] = {
    {".offset", Type::Integer, Required},
    {".size", Type::Integer, Required},
    {".value_kind", Type::String, Required,
     "by_value, global_buffer, dynamic_shared_pointer, image, pipe, queue, "
     "sampler, hidden_block_count_x, hidden_block_count_y, "
     "hidden_block_count_z, hidden_completion_action, hidden_default_queue, "
     "hidden_dynamic_lds_size, hidden_global_offset_x, hidden_global_offset_y, "
     "hidden_global_offset_z, hidden_grid_dims, hidden_group_size_x, "
     "hidden_group_size_y, hidden_group_size_z, hidden_heap_v1, "
     "hidden_hostcall_buffer, hidden_multigrid_sync_arg, hidden_none, "
     "hidden_printf_buffer, hidden_private_base, hidden_queue_ptr, "
     "hidden_remainder_x, hidden_remainder_y, hidden_remainder_z, "
     "hidden_shared_base"},
    {".access", Type::String, Optional, Accesses},
    {".actual_access", Type::String, Optional, Accesses},
    {".address_space", Type::String, Optional,
     "global, constant, local, private, generic, region"},
    {".is_const", Type::Boolean},
    {".is_pipe", Type::Boolean},
    {".is_restrict", Type::Boolean},
    {".is_volatile", Type::Boolean},
    {".name", Type::String},
    {".pointee_align", Type::Integer},
    {".type_name", Type::String},
};

class Verifier {
public:
  explicit Verifier(std::vector<MetadataProblem> &Problems)
      : Problems(Problems) {}

  /// Owner names the map in messages: "kernel 'k'".
  void checkMap(MetadataNode &Map, ArrayRef<Key> Keys, const Twine &Owner) {
    if (Map.Is != Kind::Map)
      return report(Map, Owner + " must be a map of 'key: value' lines");
    for (const Key &K : Keys) {
      if (MetadataNode *Value = Map.find(K.Name))
        checkValue(*Value, K, Owner);
      else if (K.IsRequired)
        reportMissing(Map, Keys, K, Owner);
    }
  }

private:
  void report(const MetadataNode &At, const Twine &Message) {
    Problems.push_back({At.Offset, Message.str()});
  }

  void reportMissing(const MetadataNode &Map, ArrayRef<Key> Keys,
                     const Key &Missing, const Twine &Owner) {
    NearestName Nearest(Missing.Name);
    for (const MetadataEntry &Entry : Map.Entries)
      if (none_of(Keys, [&](const Key &K) { return K.Name == Entry.Key.Text; }))
        Nearest.consider(Entry.Key.Text);
    std::string Message =
        (Owner + " lacks the required key '" + Missing.Name + "'").str();
    if (Nearest.best().empty())
      return report(Map, Message);
    report(Map.findEntry(Nearest.best())->Key,
           Message + "; is '" + Nearest.best() + "' a misspelling of it?");
  }

  /// Reads a scalar again as the wanted kind.
  static bool convert(MetadataNode &Value, Kind Wanted) {
    if (!Value.isScalar() || Value.Is == Kind::Nil)
      return false;
    if (Wanted == Kind::String) {
      Value.Is = Wanted;
    } else if (Value.Is == Kind::String) {
      MetadataNode Inferred = MetadataNode::infer(Value.Text);
      Value.Is = Inferred.Is;
      Value.Bits = Inferred.Bits;
    }
    return Value.Is == Wanted ||
           (Wanted == Kind::Unsigned && Value.Is == Kind::Negative);
  }

  static bool convertItems(MetadataNode &List, Kind Wanted) {
    return List.Is == Kind::List && all_of(List.Items, [&](MetadataNode &Item) {
             return convert(Item, Wanted);
           });
  }

  void checkValue(MetadataNode &Value, const Key &K, const Twine &Owner) {
    auto Expect = [&](bool Holds, const Twine &What) {
      if (!Holds)
        report(Value, "'" + K.Name + "' of " + Owner + " must be " + What +
                          (Value.isScalar() ? ", not '" + Value.Text + "'"
                                            : std::string()));
      return Holds;
    };
    switch (K.Holds) {
    case Type::Integer:
      Expect(convert(Value, Kind::Unsigned), "an integer");
      return;
    case Type::Boolean:
      Expect(convert(Value, Kind::Boolean), "true or false");
      return;
    case Type::String:
      if (Expect(convert(Value, Kind::String), "a string"))
        checkChoice(Value, K, Owner);
      return;
    case Type::Pair:
    case Type::Triple: {
      unsigned Count = K.Holds == Type::Pair ? 2 : 3;
      Expect(convertItems(Value, Kind::Unsigned) && Value.Items.size() == Count,
             "a list of " + Twine(Count) + " integers");
      return;
    }
    case Type::Strings:
      Expect(convertItems(Value, Kind::String), "a list of strings");
      return;
    case Type::Kernels:
    case Type::Arguments:
      if (Expect(Value.Is == Kind::List, "a list, with '- ' before each item"))
        checkItems(Value, K.Holds, Owner);
      return;
    }
  }

  void checkItems(MetadataNode &List, Type Holds, const Twine &Owner) {
    unsigned Number = 0;
    for (MetadataNode &Item : List.Items) {
      ++Number;
      StringRef Name = Item.stringAt(".name").take_front(256);
      std::string Label =
          Name.empty() ? utostr(Number) : "'" + Name.str() + "'";
      if (Holds == Type::Kernels)
        checkMap(Item, KernelKeys, "the metadata of kernel " + Twine(Label));
      else
        checkMap(Item, ArgumentKeys,
                 "argument " + Twine(Label) + " in " + Owner);
    }
  }

  void checkChoice(const MetadataNode &Value, const Key &K,
                   const Twine &Owner) {
    if (K.Choices.empty() || is_contained(split(K.Choices, ", "), Value.Text))
      return;
    NearestName Nearest(Value.Text);
    for (StringRef Choice : split(K.Choices, ", "))
      Nearest.consider(Choice);
    report(Value,
           "'" + K.Name + "' of " + Owner + " cannot be '" + Value.Text + "'" +
               (Nearest.best().empty() ? "; the choices are " + K.Choices.str()
                                       : Nearest.suggestion()));
  }

  std::vector<MetadataProblem> &Problems;
};
} // namespace

void verifyMetadata(MetadataNode &Root,
                    std::vector<MetadataProblem> &Problems) {
  Verifier(Problems).checkMap(Root, TopKeys, "the metadata");
}

} // namespace dotasm::codeobject
