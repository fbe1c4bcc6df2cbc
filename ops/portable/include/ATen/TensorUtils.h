#include <thin/tensor.h>
