// Images, and ray tracing.

class ImageLoad<Op op, bit mip = false>  : MIMG<op, AccessImage, Loads, Holds<level=mip>.Value, (ops LoadedChannels<>:$vdst)>;
class ImageStore<Op op, bit mip = false> : MIMG<op, AccessImage, Stores, Holds<level=mip>.Value, (ops Channels<>:$vdata)>;

def image_load             : ImageLoad<Op<0x00>>;
def image_load_mip         : ImageLoad<Op<0x01>, true>;
def image_load_pck         : ImageLoad<Op<0x02>>, NoHalfData;
def image_load_pck_sgn     : ImageLoad<Op<0x03>>, NoHalfData;
def image_load_mip_pck     : ImageLoad<Op<0x04>, true>, NoHalfData;
def image_load_mip_pck_sgn : ImageLoad<Op<0x05>, true>, NoHalfData;
def image_store            : ImageStore<Op<0x08, 0x06>>;
def image_store_mip        : ImageStore<Op<0x09, 0x07>, true>;
def image_store_pck        : ImageStore<Op<0x0a, 0x08>>, NoHalfData;
def image_store_mip_pck    : ImageStore<Op<0x0b, 0x09>, true>, NoHalfData;
def image_get_resinfo      : MIMG<Op<0x0e, 0x17>, QueryImage, Loads, Holds<level=true, coordinates=false>.Value,
                                  (ops LoadedChannels<>:$vdst)>, NoHalfData;
def image_get_lod          : MIMG<Op<0x60, 0x38>, QueryImage, Loads, Holds<>.Value, (ops LoadedChannels<>:$vdst), true>,
                             NoHalfData, CountedBy<SampleCounter>;

// From GFX11 on it gives one channel of four samples, and takes the sampler's way without having one.
def                 : ImageLoad<Op<0x80, None>>, Spelt<"image_msaa_load">, Is<[Multisampled]>, Needs<RayTracing>,
                      CountedBy<SampleCounter>;
def image_msaa_load : MIMG<Op<None, 0x18>, AccessImage, Loads, Holds<>.Value, (ops LoadedChannels<B128>:$vdst), true>,
                      Is<[Multisampled, GathersTexels]>, CountedBy<SampleCounter> { let HasSampler = false; }

// Atomics.
def ReturnedChannels : Returned<B32> { let Size = ByReturnedChannels; }
class ImageAtomic<Op op, Operation operation, Type type>
    : MIMG<op, operation, Updates, Holds<>.Value, (ops Channels<>:$vdata, ReturnedChannels:$vdata), type=type>, NoHalfData;
class FloatOrder<string name> : Gfx12<"image_atomic_" # name # "_flt">, Also<"image_atomic_" # name # "_num_flt">;

def image_atomic_swap        : ImageAtomic<Op<0x0f, 0x0a>,       Exchange, B32>;
def image_atomic_cmpswap     : ImageAtomic<Op<0x10, 0x0b>,       CompareSwap, B32>;
def image_atomic_add         : ImageAtomic<Op<0x11, 0x0c>,       Add, U32>, Gfx12<"image_atomic_add_uint">;
def image_atomic_sub         : ImageAtomic<Op<0x12, 0x0d>,       Subtract, U32>, Gfx12<"image_atomic_sub_uint">;
def image_atomic_smin        : ImageAtomic<Op<0x14, 0x0e>,       Min, I32>, Gfx12<"image_atomic_min_int">;
def image_atomic_umin        : ImageAtomic<Op<0x15, 0x0f>,       Min, U32>, Gfx12<"image_atomic_min_uint">;
def image_atomic_smax        : ImageAtomic<Op<0x16, 0x10>,       Max, I32>, Gfx12<"image_atomic_max_int">;
def image_atomic_umax        : ImageAtomic<Op<0x17, 0x11>,       Max, U32>, Gfx12<"image_atomic_max_uint">;
def image_atomic_and         : ImageAtomic<Op<0x18, 0x12>,       And, B32>;
def image_atomic_or          : ImageAtomic<Op<0x19, 0x13>,       Or, B32>;
def image_atomic_xor         : ImageAtomic<Op<0x1a, 0x14>,       Xor, B32>;
def image_atomic_inc         : ImageAtomic<Op<0x1b, 0x15>,       IncrementWrapping, U32>, Gfx12<"image_atomic_inc_uint">;
def image_atomic_dec         : ImageAtomic<Op<0x1c, 0x16>,       DecrementWrapping, U32>, Gfx12<"image_atomic_dec_uint">;
def image_atomic_fcmpswap    : ImageAtomic<Op<0x1d, None>,       CompareSwap, F32>;
def image_atomic_fmin        : ImageAtomic<Op<0x1e, None, 0x84>, Min, F32>, FloatOrder<"min">;
def image_atomic_fmax        : ImageAtomic<Op<0x1f, None, 0x85>, Max, F32>, FloatOrder<"max">;
def image_atomic_add_flt     : ImageAtomic<Op<None, None, 0x83>, Add, F32>;
def image_atomic_pk_add_f16  : ImageAtomic<Op<None, None, 0x86>, Add, V2F16>;
def image_atomic_pk_add_bf16 : ImageAtomic<Op<None, None, 0x87>, Add, V2BF16>;

// Through a sampler. The parts of a name say what the address holds.
class HasPart<string name, string part> { bit Value = !ge(!find(name # "_", "_" # part # "_"), 0); }
class SampleHolds<string name> : Holds<
    !add(HasPart<name, "o">.Value, HasPart<name, "b">.Value, HasPart<name, "c">.Value),
    !cond(HasPart<name, "g16">.Value : 16, !or(HasPart<name, "d">.Value, HasPart<name, "cd">.Value) : 32, true : 0),
    !or(HasPart<name, "l">.Value, HasPart<name, "cl">.Value)>;
class Sample<Op op, Type type = B32>
    : MIMG<op, SampleImage, Loads, SampleHolds<NAME>.Value, (ops LoadedChannels<type>:$vdst), true>, CountedBy<SampleCounter>;
class Gather<Op op> : Sample<op, B128>, Is<[GathersTexels]>;

def image_sample              : Sample<Op<0x20, 0x1b>>;
def image_sample_cl           : Sample<Op<0x21, 0x40>>;
def image_sample_d            : Sample<Op<0x22, 0x1c>>;
def image_sample_d_cl         : Sample<Op<0x23, 0x41>>;
def image_sample_l            : Sample<Op<0x24, 0x1d>>;
def image_sample_b            : Sample<Op<0x25, 0x1e>>;
def image_sample_b_cl         : Sample<Op<0x26, 0x42>>;
def image_sample_lz           : Sample<Op<0x27, 0x1f>>;
def image_sample_c            : Sample<Op<0x28, 0x20>>;
def image_sample_c_cl         : Sample<Op<0x29, 0x43>>;
def image_sample_c_d          : Sample<Op<0x2a, 0x21>>;
def image_sample_c_d_cl       : Sample<Op<0x2b, 0x44>>;
def image_sample_c_l          : Sample<Op<0x2c, 0x22>>;
def image_sample_c_b          : Sample<Op<0x2d, 0x23>>;
def image_sample_c_b_cl       : Sample<Op<0x2e, 0x45>>;
def image_sample_c_lz         : Sample<Op<0x2f, 0x24>>;
def image_sample_o            : Sample<Op<0x30, 0x25>>;
def image_sample_cl_o         : Sample<Op<0x31, 0x46>>;
def image_sample_d_o          : Sample<Op<0x32, 0x26>>;
def image_sample_d_cl_o       : Sample<Op<0x33, 0x47>>;
def image_sample_l_o          : Sample<Op<0x34, 0x27>>;
def image_sample_b_o          : Sample<Op<0x35, 0x28>>;
def image_sample_b_cl_o       : Sample<Op<0x36, 0x48>>;
def image_sample_lz_o         : Sample<Op<0x37, 0x29>>;
def image_sample_c_o          : Sample<Op<0x38, 0x2a>>;
def image_sample_c_cl_o       : Sample<Op<0x39, 0x49>>;
def image_sample_c_d_o        : Sample<Op<0x3a, 0x2b>>;
def image_sample_c_d_cl_o     : Sample<Op<0x3b, 0x4a>>;
def image_sample_c_l_o        : Sample<Op<0x3c, 0x2c>>;
def image_sample_c_b_o        : Sample<Op<0x3d, 0x2d>>;
def image_sample_c_b_cl_o     : Sample<Op<0x3e, 0x4b>>;
def image_sample_c_lz_o       : Sample<Op<0x3f, 0x2e>>;
def image_sample_d_g16        : Sample<Op<0xa2, 0x39>>;
def image_sample_d_cl_g16     : Sample<Op<0xa3, 0x5f>>;
def image_sample_c_d_g16      : Sample<Op<0xaa, 0x3a>>;
def image_sample_c_d_cl_g16   : Sample<Op<0xab, 0x54>>;
def image_sample_d_o_g16      : Sample<Op<0xb2, 0x3b>>;
def image_sample_d_cl_o_g16   : Sample<Op<0xb3, 0x55>>;
def image_sample_c_d_o_g16    : Sample<Op<0xba, 0x3c>>;
def image_sample_c_d_cl_o_g16 : Sample<Op<0xbb, 0x56>>;

// With coarse derivatives.
foreach i = !range(8) in {
  defvar name = "image_sample" # !if(!and(i, 2), "_c", "") # "_cd" # !if(!and(i, 1), "_cl", "") # !if(!and(i, 4), "_o", "");
  def name          : Sample<Op<!add(0x68, i), None>>;
  def name # "_g16" : Sample<Op<!add(0xe8, i), None>>;
}

def image_gather4             : Gather<Op<0x40, 0x2f>>;
def image_gather4_cl          : Gather<Op<0x41, 0x60>>;
def image_gather4_l           : Gather<Op<0x44, 0x30>>;
def image_gather4_b           : Gather<Op<0x45, 0x31>>;
def image_gather4_b_cl        : Gather<Op<0x46, 0x61>>;
def image_gather4_lz          : Gather<Op<0x47, 0x32>>;
def image_gather4_c           : Gather<Op<0x48, 0x33>>;
def image_gather4_c_cl        : Gather<Op<0x49, 0x62>>;
def image_gather4_c_l         : Gather<Op<0x4c, 0x63>>;
def image_gather4_c_b         : Gather<Op<0x4d, 0x64>>;
def image_gather4_c_b_cl      : Gather<Op<0x4e, 0x65>>;
def image_gather4_c_lz        : Gather<Op<0x4f, 0x34>>;
def image_gather4_o           : Gather<Op<0x50, 0x35>>;
def image_gather4_cl_o        : Gather<Op<0x51, None>>;
def image_gather4_l_o         : Gather<Op<0x54, None>>;
def image_gather4_b_o         : Gather<Op<0x55, None>>;
def image_gather4_b_cl_o      : Gather<Op<0x56, None>>;
def image_gather4_lz_o        : Gather<Op<0x57, 0x36>>;
def image_gather4_c_o         : Gather<Op<0x58, None>>;
def image_gather4_c_cl_o      : Gather<Op<0x59, None>>;
def image_gather4_c_l_o       : Gather<Op<0x5c, None>>;
def image_gather4_c_b_o       : Gather<Op<0x5d, None>>;
def image_gather4_c_b_cl_o    : Gather<Op<0x5e, None>>;
def image_gather4_c_lz_o      : Gather<Op<0x5f, 0x37>>;
def image_gather4h            : Gather<Op<0x61, 0x90>>;

// Rays. Those that can enter an instance give its origin and direction back in the address.
def UpdatedRay : Data<B32> { let Size = ByDimension; let IsWritten = true; }
class Ray<Op op, RayHolds holds, Type result = B128, Operand address = ImageAddress, list<Modifier> more = [HalfAddress]>
    : MIMG<op, IntersectRay, Loads, holds.Value, (ops)>, Modified<more>, CountedBy<BvhCounter>, Needs<RayTracing>,
      Takes<(ops Loaded<result>:$vdst, address:$vaddr, SReg<B128, [AnSgpr]>:$srsrc)>, Also<!substr(NAME, 6)>;

def image_bvh_intersect_ray      : Ray<Op<0xe6, 0x19>,       RayHolds<1, 1, 3>>;
def image_bvh64_intersect_ray    : Ray<Op<0xe7, 0x1a>,       RayHolds<2, 1, 3>>;
def image_bvh_dual_intersect_ray : Ray<Op<None, None, 0x80>, RayHolds<2, 2, 2>, Several<B32, 10>, UpdatedRay, []>;
def image_bvh8_intersect_ray     : Ray<Op<None, None, 0x81>, RayHolds<2, 2, 1>, Several<B32, 10>, UpdatedRay, []>;
