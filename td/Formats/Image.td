// Image instructions: MIMG, and GFX12's VIMAGE and VSAMPLE.

def Mimg    : Format<VectorMemory>;
def Vimage  : Format<VectorMemory>;
def Vsample : Format<VectorMemory>;

// An address is one run of VGPRs, or a list with a byte for each element. The slot has the first of those bytes. The
// others fill the words after the second, but for one that VIMAGE keeps in the upper piece of the slot's field.
class ImageEncoding<Format format, Family family, int words, Coding address, list<Fixed> marks>
    : Encoding<format, words, [family]> {
  defvar is12 = !eq(family.Edition, 12);
  defvar data = !if(is12, Field<39, 32>, Field<47, 40>);
  let Marks   = marks;
  let Slots   = [Slot<"vdst", Dst, VgprNumber, data>, Slot<"vdata", Data0, VgprNumber, data>,
                 Slot<"vaddr", VectorAddress, address,
                      !cond(!eq(format, Vimage) : Field<71, 64, 63, 56>, is12 : Field<71, 64>, true : Field<39, 32>)>] #
                !if(is12, [Slot<"srsrc", ScalarBase, SourceCode, Field<47, 41>>,
                           Slot<"ssamp", Sampler, SourceCode, Field<61, 55>>],
                          [Slot<"srsrc", ScalarBase, SgprQuad, Field<52, 48>>,
                           Slot<"ssamp", Sampler, SgprQuad, !if(!eq(family, GFX10), Field<57, 53>, Field<62, 58>)>]);
  let Foreign = !if(is12, [Field<95, 72>], !foreach(word, !range(2, words), Field<!add(!mul(word, 32), 31), !mul(word, 32)>));
}
class Dim<Field at> : Setting<Dimension, at, required=true>;
defvar MimgMark = Fixed<Field<31, 26>, 0b111100>;

// The opcode's eighth bit is bit 0.
class Image10<int more, bit high, list<Fixed> marks>
    : ImageEncoding<Mimg, GFX10, !add(2, more), !if(more, ScatteredVgprs, VgprNumber),
                    [MimgMark, Fixed<Field<2, 1>, more>, Fixed<Field<0>, high>] # marks> {
  let Opcode       = Field<24, 18>;
  let OpcodeOffset = !if(high, -128, 0);
  let Settings     = [Setting<ChannelMask, Field<11, 8>>, Dim<Field<5, 3>>, Policy<Unnormalized, 12>, Policy<Glc, 13>,
                      Policy<Slc, 25>, Policy<Dlc, 7>, Policy<ShortResource, 15>, Policy<HalfAddress, 62>,
                      Policy<Tfe, 16>, Policy<LodWarning, 17>, Policy<HalfData, 63>];
}
class Image11<int more, list<Fixed> marks>
    : ImageEncoding<Mimg, GFX11, !add(2, more), !if(more, GroupedVgprs, VgprNumber), [MimgMark, Fixed<Field<0>, more>] # marks> {
  let Opcode   = Field<25, 18>;
  let Settings = [Setting<ChannelMask, Field<11, 8>>, Dim<Field<4, 2>>, Policy<Unnormalized, 7>, Policy<Glc, 14>,
                  Policy<Slc, 12>, Policy<Dlc, 13>, Policy<ShortResource, 15>, Policy<HalfAddress, 16>,
                  Policy<Tfe, 53>, Policy<LodWarning, 54>, Policy<HalfData, 17>];
}
class Image12<bit sampled, list<Fixed> marks>
    : ImageEncoding<!if(sampled, Vsample, Vimage), GFX12, 3, GroupedVgprs,
                    [Fixed<Field<31, 26>, !if(sampled, 0b111001, 0b110100)>] # marks> {
  let Opcode   = Field<21, 14>;
  let Settings = [Setting<ChannelMask, Field<25, 22>>, Dim<Field<2, 0>>] #
                 !if(sampled, [Policy<Unnormalized, 13>], []<Setting>) # Gfx12Policy #
                 [Policy<ShortResource, 4>, Policy<HalfAddress, 6>] #
                 !if(sampled, [Policy<Tfe, 3>, Policy<LodWarning, 40>], [Policy<Tfe, 55>]) # [Policy<HalfData, 5>];
}

// A ray's instruction always has all four channels and the short resource, and before GFX12 `unorm`.
class ImageEncodings<bit high, bit sampled, bit ray> {
  defvar short = Fixed<Field<15>, 1>;
  list<Encoding> All =
      !foreach(more, [0, 1, 2, 3], Image10<more, high, !if(ray, [Fixed<Field<12, 8>, 0x1f>, short], []<Fixed>)>) #
      !foreach(more, [0, 1], Image11<more, !if(ray, [Fixed<Field<11, 7>, 0x1f>, short], []<Fixed>)>) #
      [Image12<sampled, !if(ray, [Fixed<Field<25, 22>, 0xf>, Fixed<Field<4>, 1>], []<Fixed>)>];
}

// What an address holds, as the instruction's Parameter. In order: whole registers for offsets, a bias and a value to
// compare; derivatives, of 32 bits or of 16; the coordinates that dim asks for; and a level.
class Holds<int whole = 0, int derivativeBits = 0, bit level = false, bit coordinates = true> {
  int Value = !or(whole, !shl(!div(derivativeBits, 16), 2), !shl(level, 4), !shl(coordinates, 5));
}
// A ray's has a node, an extent, three registers each of origin and direction, and a last part.
class RayHolds<int node, int extent, int last> { int Value = !or(node, !shl(extent, 2), !shl(last, 4)); }

def ImageAddress : Data<B32> { let Size = ByDimension; }
class Channels<Type type = B32>       : Data<type> { let Size = ByChannels; }
class LoadedChannels<Type type = B32> : Channels<type>, Result;

class MIMG<Op op, Operation operation, MemoryAccess access, int holds, dag data, bit sampled = false, Type type = B32>
    : Instruction<op, operation>, Accessing<ImageSpace, access, type>, VmemEvents<access, ImageSpace>, With<holds>, NotOn1250 {
  bit HasSampler = sampled;
  bit HasHalfData = true;
  let Encodings = ImageEncodings<!ge(op.Opcodes[0], 0x80), sampled, !eq(operation, IntersectRay)>.All;
  let Operands  = !con(data, (ops ImageAddress:$vaddr, SReg<B256, [AnSgpr]>:$srsrc),
                       !if(HasSampler, (ops SReg<B128, [AnSgpr]>:$ssamp), (ops)));
  let Modifiers = [ChannelMask, Dimension, Unnormalized, ShortResource, HalfAddress, Tfe, LodWarning] # CachePolicy #
                  !if(HasHalfData, [HalfData], []<Modifier>);
  let UnitReads = [EXEC];
}
class NoHalfData { bit HasHalfData = false; }
