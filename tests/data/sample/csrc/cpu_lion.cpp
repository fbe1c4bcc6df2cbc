#include "module.h"

SAMPLE_MODULE(cpu_lion_op, 1)
