#include <opwright/th.h>
