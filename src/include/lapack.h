/* MEX files written for MATLAB include this. Here blas.h declares it all. */
#include "blas.h"
