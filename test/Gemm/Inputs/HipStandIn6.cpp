// Turns the stand-in into ROCm 6, whose hipDeviceProp_t is laid out anew. The
// headers at hand may be older, so the struct is restated here by its sizes.

#include "HipStandIn.h"

#include <cstring>

struct PropertiesR0600 {
  char Name[256];
  char SharedWithCuda[524];
  int Reserved[63], HipReserved[32];
  char GcnArchName[256];
  char HipOnly[56];
};
static_assert(sizeof(PropertiesR0600) == 1472);

extern "C" int hipGetDevicePropertiesR0600(PropertiesR0600 *Properties,
                                           int Device) {
  std::memset(Properties, 0x55, sizeof(*Properties));
  return describeStandIn(Device, Properties->Name, Properties->GcnArchName);
}

/// Fails, so that a test shows which of the two was called.
extern "C" int hipGetDeviceProperties(void *, int) { return 1; }
