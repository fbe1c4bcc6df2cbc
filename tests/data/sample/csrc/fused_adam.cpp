#include "module.h"

SAMPLE_MODULE(fused_adam_op, 1)
