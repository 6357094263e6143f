// Exports: what a shader hands to the rasteriser or to a render target.

def Exp : Format<GraphicsUnit>;

def ExportTargets : SymbolGroup;
defm : Names<ExportTargets, "mrt",   0, ["0", "1", "2", "3", "4", "5", "6", "7", "z"]>;
defm : Names<ExportTargets, "pos",  12, ["0", "1", "2", "3", "4"]>;
def  : Symbol<ExportTargets, "null",  9, [GFX10]>;
def  : Symbol<ExportTargets, "prim", 20>;
defm : Names<ExportTargets, "dual_src_blend", 21, ["0", "1"], SinceGfx11>;
defm : Names<ExportTargets, "param", 32, !foreach(i, !range(32), !cast<string>(i)), [GFX10]>;

// Each source has a bit that enables it. With `compr` a register holds two halves, and is written twice.
class ExportSource<int i, Role role, bit paired, int byte = !if(paired, !div(i, 2), i)>
    : Slot<"src" # i, role, !if(!and(paired, i, 1), RepeatedVgpr, EnabledVgpr),
           Field<!add(39, !mul(byte, 8)), !add(32, !mul(byte, 8)), i>>;
class ExportEncoding<list<Family> families, list<Setting> settings, bit paired = false> : Encoding<Exp, 2, families> {
  let Marks    = [Fixed<Field<31, 26>, 0b111110>, Fixed<Field<10>, paired>];
  let Slots    = [Slot<"target", Immediate, PlainNumber, Field<9, 4>>, ExportSource<0, Src0, paired>,
                  ExportSource<1, Src1, paired>, ExportSource<2, Src2, paired>, ExportSource<3, Src3, paired>];
  let Settings = [Policy<LastExport, 11>] # settings;
}

def Exported : Operand<B32, [AVgpr, TheWordOff]>;
def exp : Instruction<Op<0>, ExportValues>, Gfx12<"export">, CountedBy<ExportCounter>, NotOn1250 {
  let Encodings = [ExportEncoding<[GFX10], [Policy<ValidMask, 12>]>,
                   ExportEncoding<[GFX10], [Setting<Compressed, NoField, max=1, required=true>, Policy<ValidMask, 12>], true>,
                   ExportEncoding<SinceGfx11, [Policy<RowEnable, 13>]>];
  let Operands  = (ops Number<ExportTarget, U8>:$target, Exported:$src0, Exported:$src1, Exported:$src2, Exported:$src3);
  let Modifiers = [LastExport, Compressed, ValidMask, RowEnable];
  let UnitReads = [EXEC];
}
