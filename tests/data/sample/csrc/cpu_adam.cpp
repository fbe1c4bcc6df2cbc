#include "module.h"

SAMPLE_MODULE(cpu_adam_op, 1)
