// Says what a valid input is. The hard tests are made from it, so state every bound, and every
// further condition with ensuref(condition, "message"). banrye supplies the header.
#include "testlib.h"

int main(int argc, char** argv) {
  registerValidation(argc, argv);
  const int count = inf.readInt(1, 100000, "N");
  inf.readEoln();
  inf.readInts(count, -1000000, 1000000, "A");
  inf.readEoln();
  inf.readEof();
}
