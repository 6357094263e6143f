// comgr-read FILE [ISA]: asks comgr what HIP asks it when loading a module.
// With an ISA name, FILE is a bundle and that entry is read.

#include "dotasm/IO/Files.h"

#include <amd_comgr.h>

#include <cstdio>
#include <cstdlib>

static void check(amd_comgr_status_t Status, const char *What) {
  if (Status == AMD_COMGR_STATUS_SUCCESS)
    return;
  std::fprintf(stderr, "comgr cannot %s\n", What);
  std::exit(1);
}

static amd_comgr_data_t wrap(amd_comgr_data_kind_t Kind,
                             const std::string &Bytes) {
  amd_comgr_data_t Data;
  check(amd_comgr_create_data(Kind, &Data), "create data");
  check(amd_comgr_set_data(Data, Bytes.size(), Bytes.data()), "set data");
  return Data;
}

static amd_comgr_metadata_node_t lookUp(amd_comgr_metadata_node_t Map,
                                        const char *Key) {
  amd_comgr_metadata_node_t Value;
  check(amd_comgr_metadata_lookup(Map, Key, &Value), "find a key");
  return Value;
}

static std::string textAt(amd_comgr_metadata_node_t Map, const char *Key) {
  char Text[256] = {};
  size_t Size = 0;
  amd_comgr_metadata_node_t Value = lookUp(Map, Key);
  check(amd_comgr_get_metadata_string(Value, &Size, nullptr), "size a value");
  if (Size <= sizeof(Text))
    check(amd_comgr_get_metadata_string(Value, &Size, Text), "read a value");
  return Text;
}

static void printKernels(amd_comgr_data_t Object) {
  amd_comgr_metadata_node_t Root;
  check(amd_comgr_get_data_metadata(Object, &Root), "read the metadata");
  amd_comgr_metadata_node_t Kernels = lookUp(Root, "amdhsa.kernels");
  size_t Count = 0;
  check(amd_comgr_get_metadata_list_size(Kernels, &Count), "count kernels");
  for (size_t I = 0; I < Count; ++I) {
    amd_comgr_metadata_node_t Kernel;
    check(amd_comgr_index_list_metadata(Kernels, I, &Kernel), "read a kernel");
    std::string Name = textAt(Kernel, ".symbol");
    amd_comgr_symbol_t Symbol;
    check(amd_comgr_symbol_lookup(Object, Name.c_str(), &Symbol),
          "find a descriptor");
    uint64_t Size = 0;
    check(amd_comgr_symbol_get_info(Symbol, AMD_COMGR_SYMBOL_INFO_SIZE, &Size),
          "size a descriptor");
    std::printf("kernel %s: %s of %u bytes, kernarg %s, wave %s\n",
                textAt(Kernel, ".name").c_str(), Name.c_str(), unsigned(Size),
                textAt(Kernel, ".kernarg_segment_size").c_str(),
                textAt(Kernel, ".wavefront_size").c_str());
  }
}

int main(int Argc, char **Argv) {
  std::string Bytes;
  if (Argc < 2 || dotasm::io::readFile(Argv[1], Bytes, 1 << 30))
    return 2;
  if (Argc > 2) {
    amd_comgr_code_object_info_t Entry = {Argv[2], 0, 0};
    check(amd_comgr_lookup_code_object(wrap(AMD_COMGR_DATA_KIND_FATBIN, Bytes),
                                       &Entry, 1),
          "read the bundle");
    Bytes = Bytes.substr(Entry.offset, Entry.size);
  }
  amd_comgr_data_t Object = wrap(AMD_COMGR_DATA_KIND_EXECUTABLE, Bytes);
  printKernels(Object);

  // Older versions of comgr name only the processors that they know.
  char Isa[128] = {};
  size_t Size = 0;
  if (!amd_comgr_get_data_isa_name(Object, &Size, nullptr) &&
      Size <= sizeof(Isa) && !amd_comgr_get_data_isa_name(Object, &Size, Isa))
    std::printf("isa %s\n", Isa);
  // comgr has no call that releases a symbol, so a leak check cannot pass.
  std::_Exit(std::fflush(stdout) != 0);
}
