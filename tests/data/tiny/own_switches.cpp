#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L
#include "made.h"
#include <exact.h>
#include <stdio.h>
#include <string.h>
#define QUOTED(x) #x
#define TEXT(x) QUOTED(x)
struct Packed {
    int type() const { return 4; }
    int scalar_type() const { return 5; }
} weights;
#define AT_DISPATCH_PACKED(bits, name) (bits)
int numberIn(const char* path)
{
    int n = 0;
    if (FILE* f = fopen(path, "r"))
        fscanf(f, "%d", &n);
    return n;
}
double value()
{
    int posix = strerror_r(2, nullptr, 0) * 0;
    return AT_DISPATCH_PACKED(weights.type(), "") + __SCALAR__ * 10 + FROM_VARIABLE + posix +
           numberIn(TABLE) + numberIn(MADE) + (fopen(__FILE__, "r") ? 10000 : 0) +
           (__cplusplus == 201402L) * 100000;
}
