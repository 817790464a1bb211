/* mexcuda links this into every MEX file. It has functions that MATLAB exports without declaring
 * them. The package need not be loaded. */
#include <mex.h>

#define OPTIONAL __attribute__((weak))

OPTIONAL mxArray *ga_mex_duplicate(const mxArray *value);
OPTIONAL void ga_mex_unshare(mxArray *value);

extern volatile int octave_interrupt_state;

OPTIONAL bool utIsInterruptPending(void) { return octave_interrupt_state > 0; }

OPTIONAL mxArray *mxCreateSharedDataCopy(const mxArray *value) {
  return ga_mex_duplicate ? ga_mex_duplicate(value) : mxDuplicateArray(value);
}

OPTIONAL int mxUnshareArray(mxArray *value, bool is_shallow) {
  (void)is_shallow;
  if (!ga_mex_unshare)
    mexErrMsgTxt("mxUnshareArray needs the package gpuarray to be loaded");
  ga_mex_unshare(value);
  return 0;
}
