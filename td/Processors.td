// The processors and what sets them apart. A generic target has the instructions
// that all its members have and the bugs that any of them has.

class Processor<Family family, int machine, list<int> version, list<Feature> features, string generic,
                int vgprs, int granule, int waves = 16> {
  Family        Generation   = family;
  int           ElfMachine   = machine;
  list<int>     Version      = version;
  list<Feature> Features     = family.Features # features;
  string        Generic      = generic;
  int           VgprsPerSimd = vgprs;    // in wave32
  int           VgprGranule  = granule;  // in wave32
  int           MaxWaves     = waves;
}

defvar Rdna2Dots = [DotProducts, HalfDotProducts, Int16DotProducts];
defvar Rdna1  = [Gfx101Only, XnackReplay, VmemToScalarWriteHazard, SmemToVectorWriteHazard, ExecReadToCmpxHazard,
                 LdsBranchVmemHazard, CmpxToPermlaneHazard, BranchOffset3fBug, FlatOffsetBug, LdsMisalignedBug,
                 PrefetchBug, NegativeScratchBug];
defvar Rdna2  = [Gfx103Onward, RayTracing] # Rdna2Dots;
defvar Rdna3  = [TransUseHazard, MadForwardingBug];
defvar Rdna35 = [Gfx115Onward];
defvar Gfx11Generic = Rdna3 # [UserSgprInitBug, DppToDualHazard];

//                      family, e_flags, version, features beyond the family's, generic target, VGPRs, granule, waves
def gfx1010 : Processor<GFX10, 0x33, [10, 1, 0], Rdna1,                      "gfx10-1-generic", 1024,  8, 20>;
def gfx1011 : Processor<GFX10, 0x34, [10, 1, 1], Rdna1 # Rdna2Dots,          "gfx10-1-generic", 1024,  8, 20>;
def gfx1012 : Processor<GFX10, 0x35, [10, 1, 2], Rdna1 # Rdna2Dots,          "gfx10-1-generic", 1024,  8, 20>;
def gfx1013 : Processor<GFX10, 0x42, [10, 1, 3], Rdna1 # [RayTracing],       "gfx10-1-generic", 1024,  8, 20>;
def gfx1030 : Processor<GFX10, 0x36, [10, 3, 0], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1031 : Processor<GFX10, 0x37, [10, 3, 1], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1032 : Processor<GFX10, 0x38, [10, 3, 2], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1033 : Processor<GFX10, 0x39, [10, 3, 3], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1034 : Processor<GFX10, 0x3e, [10, 3, 4], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1035 : Processor<GFX10, 0x3d, [10, 3, 5], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1036 : Processor<GFX10, 0x45, [10, 3, 6], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def gfx1100 : Processor<GFX11, 0x41, [11, 0, 0], Rdna3 # [UserSgprInitBug],  "gfx11-generic",   1536, 24>;
def gfx1101 : Processor<GFX11, 0x46, [11, 0, 1], Rdna3,                      "gfx11-generic",   1536, 24>;
def gfx1102 : Processor<GFX11, 0x47, [11, 0, 2], Rdna3 # [UserSgprInitBug],  "gfx11-generic",   1024, 16>;
def gfx1103 : Processor<GFX11, 0x44, [11, 0, 3], Rdna3,                      "gfx11-generic",   1024, 16>;
def gfx1150 : Processor<GFX11, 0x43, [11, 5, 0], Rdna35 # [DppToDualHazard], "gfx11-generic",   1024, 16>;
def gfx1151 : Processor<GFX11, 0x4a, [11, 5, 1], Rdna35,                     "gfx11-generic",   1536, 24>;
def gfx1152 : Processor<GFX11, 0x55, [11, 5, 2], Rdna35,                     "gfx11-generic",   1024, 16>;
def gfx1153 : Processor<GFX11, 0x58, [11, 5, 3], Rdna35,                     "gfx11-generic",   1024, 16>;
def gfx1200 : Processor<GFX12, 0x48, [12, 0, 0], [],                         "gfx12-generic",   1536, 24>;
def gfx1201 : Processor<GFX12, 0x4e, [12, 0, 1], [],                         "gfx12-generic",   1536, 24>;
def gfx1250 : Processor<GFX1250, 0x49, [12, 5, 0], [],                       "",                1024, 16>;
def gfx1251 : Processor<GFX1250, 0x5a, [12, 5, 1], [WideRowShare],           "",                1024, 16>;

def "gfx10-1-generic" : Processor<GFX10, 0x52, [10, 1, 0], Rdna1,                      "gfx10-1-generic", 1024,  8, 20>;
def "gfx10-3-generic" : Processor<GFX10, 0x53, [10, 3, 0], Rdna2,                      "gfx10-3-generic", 1024, 16>;
def "gfx11-generic"   : Processor<GFX11, 0x54, [11, 0, 3], Gfx11Generic,               "gfx11-generic",   1024, 16>;
def "gfx12-generic"   : Processor<GFX12, 0x59, [12, 0, 0], [],                         "gfx12-generic",   1536, 24>;
