#include "dotasm/Asm/Assembler.h"
#include "dotasm/CodeObject/Bundle.h"
#include "dotasm/CodeObject/CodeObject.h"
#include "dotasm/CodeObject/Linker.h"

#include "llvm/Support/Endian.h"

#include <gtest/gtest.h>

using namespace dotasm;
using namespace dotasm::codeobject;
using assembler::OutputKind;
using llvm::cantFail;
using llvm::support::endian::read32le;
using llvm::support::endian::read64le;

namespace {

constexpr const char *Source = R"(
.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
.kernel first, workgroup=64, wave=64
.arg out, ptr
  s_nop 7
  s_endpgm
.end_kernel
.kernel second, workgroup=32
  s_nop 8
  s_endpgm
.end_kernel
.data
.globl open
.p2align 3
pointers: .quad pointers + 3, open - 1
open: .long 42
.bss
.zero 64
)";

std::vector<uint8_t> build(OutputKind Kind, const std::string &Extra = "") {
  assembler::Options Opts;
  Opts.Output = Kind;
  return assembler::assemble(Source + Extra, "test.s", Opts).Bytes;
}

TEST(Reader, FindsKernelsInBothKindsOfObject) {
  for (OutputKind Kind : {OutputKind::CodeObject, OutputKind::Relocatable}) {
    std::vector<uint8_t> Bytes = build(Kind);
    CodeObject Object = cantFail(CodeObject::read(Bytes));
    EXPECT_EQ(Object.IsRelocatable, Kind == OutputKind::Relocatable);
    EXPECT_EQ(Object.Target.id(), "gfx1100");
    ASSERT_EQ(Object.Kernels.size(), 2U);
    const Kernel &First = Object.Kernels[0], &Second = Object.Kernels[1];
    EXPECT_EQ(&Second, Object.findKernel("second"));
    EXPECT_EQ(First.Target.waveSize(), 64U);
    EXPECT_EQ(Second.Target.waveSize(), 32U);
    ASSERT_EQ(Second.Code.size(), 8U);
    EXPECT_EQ(read32le(Second.Code.data()), 0xbf800008);
    EXPECT_EQ(First.Meta.value().Arguments.at(0).Name, "out");
  }
}

TEST(Reader, LinksOnRequest) {
  std::vector<uint8_t> Bytes = build(OutputKind::Relocatable);
  std::vector<CodeObject> Objects =
      cantFail(readCodeObjects(Bytes, {.Link = true}));
  EXPECT_EQ(Objects.at(0).Bytes.vec(), build(OutputKind::CodeObject));
}

TEST(Reader, RefusesEveryTruncation) {
  std::vector<uint8_t> Object = build(OutputKind::CodeObject);
  std::vector<uint8_t> Plain = writeBundle({{"amdgcn--gfx1100", Object}});
  for (const auto &File : {Object, Plain, cantFail(compressBundle(Plain))}) {
    EXPECT_EQ(cantFail(readCodeObjects(File)).at(0).Bytes.size(),
              Object.size());
    for (size_t Size = 0; Size < File.size(); ++Size)
      ASSERT_TRUE(llvm::errorToBool(
          readCodeObjects(llvm::ArrayRef(File).take_front(Size)).takeError()))
          << Size;
  }
}

TEST(Image, HasPointersForItsBase) {
  constexpr uint64_t Base = 0x7f0000000000;
  std::vector<uint8_t> Bytes = build(OutputKind::CodeObject);
  ElfFile File = cantFail(ElfFile::read(Bytes));
  std::vector<uint8_t> Image = cantFail(loadImage(File, Base));
  uint64_t Pointers = File.findSymbol("pointers")->Value;
  EXPECT_EQ(read64le(&Image[Pointers]), Base + Pointers + 3);
  EXPECT_EQ(read64le(&Image[Pointers + 8]), Base + Pointers + 15);
  EXPECT_EQ(read32le(&Image[Pointers + 16]), 42U);
  EXPECT_EQ(Image.size(), File.findSection(".bss")->Address + 64);
  EXPECT_NE(
      toString(loadImage(File, Base, 100).takeError()).find("limit is 100"),
      std::string::npos);
}

TEST(Linker, LeavesImportsToTheLoaderOnlyOnRequest) {
  std::vector<uint8_t> Bytes =
      build(OutputKind::Relocatable, ".data\n.quad elsewhere\n");
  LinkResult Refused = cantFail(link(Bytes));
  ASSERT_EQ(Refused.Problems.size(), 1U);
  EXPECT_EQ(Refused.Problems[0].Symbol, "elsewhere");
  EXPECT_EQ(Refused.Problems[0].Offset, 20U);
  EXPECT_TRUE(Refused.Bytes.empty());

  LinkResult Linked = cantFail(link(Bytes, {.AllowImports = true}));
  ElfFile File = cantFail(ElfFile::read(Linked.Bytes));
  EXPECT_EQ(Linked.addressOf(".data"), File.findSection(".data")->Address);
  EXPECT_EQ(toString(loadImage(File, 0).takeError()),
            "the code object needs the symbol 'elsewhere', which it does not "
            "define");
}

} // namespace
