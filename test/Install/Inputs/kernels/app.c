#include "long_nap.h"
#include "nap.h"

#include <stdio.h>

int main(int argc, char **argv) {
  (void)argv;
  return argc > 1 ? !fwrite(long_nap_data, long_nap_size, 1, stdout)
                  : !fwrite(nap_data, nap_size, 1, stdout);
}
