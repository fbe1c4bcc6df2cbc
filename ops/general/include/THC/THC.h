#include <opwright/thc.h>
