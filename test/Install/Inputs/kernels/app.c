#include "nap.h"

#include <stdio.h>

int main(void) { return fwrite(nap_data, 1, nap_size, stdout) != nap_size; }
