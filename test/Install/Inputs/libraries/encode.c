#include <dotasm/CAPI/dotasm.h>

#include <stdio.h>

int main(void) {
  dotasm_options Options = {.target = "gfx1100", .flags = DOTASM_SHOW_ENCODING};
  dotasm_result *Listing = dotasm_assemble("s_endpgm", 8, &Options);
  printf("dotasm %s: %s", dotasm_version(), Listing->data);
  dotasm_free(Listing);
}
