/* MEX files written for MATLAB include this. Octave declares all of it in mex.h. */
#include <mex.h>
