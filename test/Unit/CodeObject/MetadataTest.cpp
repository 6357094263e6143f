#include "dotasm/CodeObject/Metadata.h"

#include <gtest/gtest.h>

using namespace dotasm::codeobject;
using llvm::cantFail;

namespace {

const std::string Valid = R"(---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: scale
    .symbol: scale.kd
    .kernarg_segment_size: 0x10
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 512
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 10
    .vgpr_count: 4
    .max_flat_workgroup_size: 64
    .reqd_workgroup_size: [64, 1, 1]
    .args:
      - {.name: out, .offset: 0, .size: 8, .value_kind: global_buffer}
      - {.offset: 8, .size: 4, .value_kind: hidden_block_count_x}
)";

std::string edited(const std::string &From, const std::string &To) {
  std::string Text = Valid;
  return Text.replace(Text.find(From), From.size(), To);
}

/// Each problem as "LINE: MESSAGE\n".
std::string problemsOf(const std::string &Yaml) {
  std::string Result;
  for (const MetadataProblem &P : compileMetadata(Yaml).Problems)
    Result += std::to_string(
                  llvm::StringRef(Yaml).take_front(P.Offset).count('\n') + 1) +
              ": " + P.Message + "\n";
  return Result;
}

Metadata decoded(const std::string &Yaml) {
  return cantFail(Metadata::decode(compileMetadata(Yaml).MessagePack));
}

std::string decodeError(const std::vector<uint8_t> &Bytes) {
  return llvm::toString(Metadata::decode(Bytes).takeError());
}

TEST(Metadata, GivesTypedKernelsAndArguments) {
  Metadata M = decoded(Valid);
  EXPECT_EQ(M.Version, Metadata::versionFor(5));
  ASSERT_EQ(M.Kernels.size(), 1U);
  const KernelMetadata &K = M.Kernels[0];
  EXPECT_EQ(K.Symbol, "scale.kd");
  EXPECT_EQ(K.KernargSegmentSize, 16U);
  EXPECT_EQ(K.RequiredWorkgroupSize.value()[0], 64U);
  ASSERT_EQ(K.Arguments.size(), 2U);
  EXPECT_EQ(K.Arguments[0].Name, "out");
  EXPECT_TRUE(K.Arguments[1].isHidden());
  EXPECT_EQ(M.encode(), compileMetadata(Valid).MessagePack);
}

TEST(Metadata, ErrorsNameTheKernelAndTheKey) {
  EXPECT_EQ(problemsOf(edited("    .sgpr_count: 10\n", "")),
            "4: the metadata of kernel 'scale' lacks the required key "
            "'.sgpr_count'\n");
  EXPECT_EQ(problemsOf(edited(".vgpr_count", ".vgrp_count")),
            "12: the metadata of kernel 'scale' lacks the required key "
            "'.vgpr_count'; is '.vgrp_count' a misspelling of it?\n");
  EXPECT_EQ(problemsOf(edited("512", "LDS_SIZE")),
            "8: '.group_segment_fixed_size' of the metadata of kernel 'scale' "
            "must be an integer, not 'LDS_SIZE'\n");
  EXPECT_EQ(
      problemsOf(edited("global_buffer", "global_bufer")),
      "16: '.value_kind' of argument 'out' in the metadata of kernel "
      "'scale' cannot be 'global_bufer'; did you mean 'global_buffer'?\n");
  EXPECT_EQ(problemsOf(edited("[64, 1, 1]", "[64]")),
            "14: '.reqd_workgroup_size' of the metadata of kernel 'scale' must "
            "be a list of 3 integers\n");
  EXPECT_EQ(problemsOf(Valid + "amdhsa.version: [1, 1]\n"),
            "18: metadata key 'amdhsa.version' appears twice; remove one\n");
}

TEST(Metadata, AKernelMayBeNamedLikeANumber) {
  EXPECT_EQ(decoded(edited(".name: scale", ".name: inf")).Kernels.at(0).Name,
            "inf");
}

TEST(Metadata, RunawayYamlIsRefused) {
  for (const char *Opener : {"[", "{a: ", "\n - "}) {
    std::string Deep = Valid + "x: ";
    for (int I = 0; I < 100000; ++I)
      Deep += Opener[0] == '\n' && I ? "- " : Opener;
    EXPECT_NE(problemsOf(Deep).find("nests more than 64"), std::string::npos);
  }
  std::string Doubling = Valid + "k0: &a0 [1, 1]\n";
  for (int I = 1; I < 50; ++I) {
    std::string This = std::to_string(I), Last = std::to_string(I - 1);
    Doubling.append("k").append(This).append(": &a").append(This);
    Doubling.append(" [*a").append(Last).append(", *a").append(Last) += "]\n";
  }
  EXPECT_NE(problemsOf(Doubling).find("aliases expand"), std::string::npos);
}

TEST(Metadata, DamagedMessagePackIsRefused) {
  EXPECT_EQ(decodeError({0xdf, 0xff, 0xff, 0xff, 0xff}),
            "the metadata note is damaged: it ends early");
  EXPECT_EQ(decodeError(std::vector<uint8_t>(100000, 0x91)),
            "the metadata note is damaged: it nests more than 64 deep");
  EXPECT_EQ(decodeError({0x81, 0x90, 0x01}),
            "the metadata note is damaged: a key is a list or a map");
}

TEST(Metadata, PrintedYamlCompilesToTheSameBytes) {
  std::vector<uint8_t> Bytes = compileMetadata(Valid + R"(extra:
  5: [-1, 1.5, true, !nil x, !str 12, !str "", "a; b // c # d", "\t\"\\", "x: y"]
  nested: [[], {}, [[1]], {a: {b: c}}, "- dash", " space", "é", "..."]
)")
                                   .MessagePack;
  ASSERT_FALSE(Bytes.empty());
  EXPECT_EQ(compileMetadata(cantFail(printMetadata(Bytes))).MessagePack, Bytes);
}

TEST(Metadata, MergingKeepsBothKernels) {
  Metadata M = cantFail(Metadata::decode(cantFail(mergeMetadata(
      compileMetadata(Valid).MessagePack,
      compileMetadata(edited(".name: scale", ".name: other")).MessagePack))));
  ASSERT_EQ(M.Kernels.size(), 2U);
  EXPECT_EQ(M.Kernels[1].Name, "other");
}

TEST(Metadata, KeysAreLocated) {
  EXPECT_EQ(locateInMetadata(Valid, "scale", ".vgpr_count"),
            Valid.find(".vgpr_count"));
  EXPECT_EQ(locateInMetadata(Valid, "", "amdhsa.version"),
            Valid.find("amdhsa.version"));
  EXPECT_EQ(locateInMetadata(Valid, "absent", ""), std::nullopt);
}

} // namespace
