// MinGW's windows.h does not compile for a GPU. CUDA files take only the clock from it.
#pragma once

union LARGE_INTEGER {
    long long QuadPart;
};

extern "C" __declspec(dllimport) int QueryPerformanceCounter(LARGE_INTEGER* count);
extern "C" __declspec(dllimport) int QueryPerformanceFrequency(LARGE_INTEGER* frequency);
