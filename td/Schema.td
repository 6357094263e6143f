// The classes that dotasm-tblgen reads.

// Each def of a subclass becomes a member of the C++ enum with that class's name.
class Enum;

// Something that only some processors have: instructions, launch state, a bug.
class Feature : Enum;

class Processor<int machine, list<int> version, list<Feature> features, string generic,
                int vgprs, int granule, int waves = 16> {
  int           ElfMachine   = machine;
  list<int>     Version      = version;
  list<Feature> Features     = features;
  string        Generic      = generic;
  int           VgprsPerSimd = vgprs;    // in wave32
  int           VgprGranule  = granule;  // in wave32
  int           MaxWaves     = waves;
}
