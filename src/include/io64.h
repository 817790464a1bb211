/* MATLAB's names for working with large files. */
#ifndef GPUARRAY_MATLAB_IO64_H
#define GPUARRAY_MATLAB_IO64_H

#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

typedef int64_t fpos_T;
typedef struct stat structStat;

#define getFileStat stat
#define getFileFstat fstat

static inline int getFilePos(FILE *file, fpos_T *position) {
  *position = ftell(file);
  return *position < 0;
}

static inline int setFilePos(FILE *file, const fpos_T *position) {
  return fseek(file, *position, SEEK_SET);
}

#endif
