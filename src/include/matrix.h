/* MEX files written for MATLAB include this. Here mex.h declares it all. */
#include <mex.h>
