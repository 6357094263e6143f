// gfx1250's copies between global memory and LDS, which need no registers for the data.

// The address in LDS has the place of a load's result, or of a store's data.
class AsyncCopy<int opcode, MemoryAccess access, Type type>
    : FLAT<Op1250<opcode>, CopyAsync, GlobalSpace, access, type>, CountedBy<AsyncCounter> {
  let SAddr = (ops SReg<U64, [AnSgpr, TheExec, TheWordOff]>:$saddr);
}
class AsyncLoad<int opcode, Type type> : AsyncCopy<opcode, Loads, type> {
  let Operands = !con((ops As<Data0, Data<U32>>:$vdst), VAddr, SAddr);
}
class AsyncStore<int opcode, Type type> : AsyncCopy<opcode, Stores, type> {
  let Operands = !con(VAddr, (ops Data<U32>:$vdata), SAddr);
}

// A cluster's loads also reach the workgroups that M0 has a bit for.
defvar CopiedTypes = [B8, B32, B64, B128];
foreach i = !range(CopiedTypes) in {
  defvar type = CopiedTypes[i];
  defvar size = !mul(type.Width, type.Count);
  def "global_load_async_to_lds_b" # size    : AsyncLoad<!add(0x5f, i), type>;
  def "global_store_async_from_lds_b" # size : AsyncStore<!add(0x63, i), type>;
  def "cluster_load_async_to_lds_b" # size   : AsyncLoad<!add(0x6a, i), type>, Reads<[M0]>;
}

// A tensor's description is two groups of SGPRs, or four if it has more than two dimensions.
def Tensor : Format<VectorMemory>;
class TensorEncoding<list<Fixed> marks, dag more> : Encoding<Tensor, 3, [GFX1250]> {
  let Marks    = [Fixed<Field<31, 22>, 0b1101000001>, Fixed<Field<2, 0>, 1>] # marks;
  let Opcode   = Field<21, 14>;
  let Slots    = [Slot<"src0", Src0, SourceCode, Field<70, 64>>, Slot<"src1", Src1, SourceCode, Field<78, 72>>,
                  Slot<"src2", Src2, SourceCode, Field<86, 80>>, Slot<"src3", Src3, SourceCode, Field<94, 88>>,
                  Slot<"src4", Src4, SourceCode, Field<62, 56>, unused=NullCode<GFX1250>.Value>];
  let Settings = Gfx12Policy # [Policy<NonVolatile, 7>];
  let Adds     = more;
}
def TensorGroup : SReg<B128, [AnSgpr]>;
class TENSOR<int opcode, MemoryAccess access> : Instruction<Op1250<opcode>, CopyTensor>, CountedBy<TensorCounter>,
    Accessing<GlobalSpace, access, NoType>, Modified<CachePolicy>, Takes<(ops TensorGroup:$src0, SReg<B256, [AnSgpr]>:$src1)>,
    OneWord<[TensorEncoding<[Fixed<Field<95, 80>, 0x7c7c>], (ops)>,
             TensorEncoding<[], (ops TensorGroup:$src2, TensorGroup:$src3)>]>;

def tensor_load_to_lds    : TENSOR<0xc4, Loads>;
def tensor_store_from_lds : TENSOR<0xc5, Stores>;

// For the trap handler.
class TensorState<int opcode, dag base, list<Modifier> offset> : GlobalCache<Op1250<opcode>, Stores>, Takes<base>,
    Modified<offset # CachePolicy> { let Semantics = Unmodelled; }
def tensor_save : TensorState<0x6e, (ops SReg<U64, [AnSgpr, TheNull, TheExec]>:$saddr), [Offset]>;
def tensor_stop : TensorState<0x6f, (ops), []>;
