// The root of the descriptions. docs/architecture.md follows one instruction
// from here to its bytes.

include "Schema.td"
include "Processors.td"
